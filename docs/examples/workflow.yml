name: llms.txt
on: [push, pull_request]

permissions:
  contents: read

jobs:
  llms-txt:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      # Build the site into public/ here.

      # The commit pins a release. Put the newest one's in its place.
      - name: Fail if the committed files are out of date
        uses: llmspipe/llmspipe@9f124c0607b659e53e8fbb0c364a2599b66c5f66
        with:
          command: diff
          source: public
          site: https://example.com
          out-dir: static

      - name: Write the files, with a Markdown twin of each page
        uses: llmspipe/llmspipe@9f124c0607b659e53e8fbb0c364a2599b66c5f66
        with:
          source: public
          site: https://example.com
          out-dir: public
          args: |
            --markdown
            --exclude=/drafts/

      - name: Lint the index
        uses: llmspipe/llmspipe@9f124c0607b659e53e8fbb0c364a2599b66c5f66
        with:
          command: lint
          files: public/llms.txt
          args: --strict
