name: llms.txt
on: [push, pull_request]

permissions:
  contents: read

jobs:
  llms-txt:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # Build the site into public/ here.

      - name: Fail if the committed files are out of date
        uses: llmspipe/llmspipe@main
        with:
          command: diff
          source: public
          site: https://example.com
          out-dir: static

      - name: Write the files, with a Markdown twin of each page
        uses: llmspipe/llmspipe@main
        with:
          source: public
          site: https://example.com
          out-dir: public
          args: |
            --markdown
            --exclude=/drafts/

      - name: Lint the index
        uses: llmspipe/llmspipe@main
        with:
          command: lint
          files: public/llms.txt
          args: --strict
