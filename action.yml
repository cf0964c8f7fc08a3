name: llmspipe
description: Build llms.txt and llms-full.txt, lint them, or check them for drift.
branding:
  icon: file-text
  color: gray-dark

inputs:
  command:
    description: build, lint, or diff (fail if a build would change the files in place).
    default: build
  source:
    description: For build and diff, a URL, a sitemap, or a folder of built HTML or of Markdown. Empty uses the configuration file.
    default: ""
  site:
    description: The published address, where source is a folder or a preview server.
    default: ""
  out-dir:
    description: Where the files are. Empty uses the configuration's outDir, else the working folder.
    default: ""
  config:
    description: The configuration file, if it is not llms-txt.config.* in the working folder.
    default: ""
  files:
    description: For lint, the files or URLs, one a line. Empty checks llms.txt in out-dir.
    default: ""
  args:
    description: Further arguments, one a line, such as --max-pages=0. No shell reads them.
    default: ""

runs:
  using: composite
  steps:
    - name: Build the tools
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action-install" "$RUNNER_TEMP/llmspipe"'
    - name: Run
      shell: bash
      run: PATH="$RUNNER_TEMP/llmspipe:$PATH" "$GITHUB_ACTION_PATH/scripts/action"
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_SOURCE: ${{ inputs.source }}
        INPUT_SITE: ${{ inputs.site }}
        INPUT_OUT_DIR: ${{ inputs.out-dir }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_FILES: ${{ inputs.files }}
        INPUT_ARGS: ${{ inputs.args }}
