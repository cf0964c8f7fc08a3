package config

import (
	"context"
	_ "embed" // for the script
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/llmspipe/llmspipe/pkg/fault"
)

//go:embed evaluate.mjs
var evaluateScript string

// evaluate runs a JavaScript configuration. The result comes back in a file,
// so that what the configuration prints cannot be mistaken for it.
func evaluate(ctx context.Context, path string) ([]byte, error) {
	node, err := exec.LookPath("node")
	if err != nil {
		return nil, fault.New(fault.Config, "%s is JavaScript, and node is not on PATH", path).
			WithHint("install Node.js 20.6 or later, or write the file as llms-txt.config.json or .yaml")
	}
	module, err := filepath.Abs(path)
	if err == nil {
		module, err = filepath.EvalSymlinks(module)
	}
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "llms-config-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	resultPath := filepath.Join(dir, "result.json")
	command := exec.CommandContext(ctx, node, "--input-type=module", "--eval", evaluateScript, "--", module, resultPath)
	if printed, err := command.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("node: %w: %.500s", err, strings.Join(strings.Fields(string(printed)), " "))
	}
	data, err := readText(resultPath)
	if errors.Is(err, os.ErrNotExist) {
		return nil, errors.New("the file ended node before it had exported anything")
	} else if err != nil {
		return nil, err
	}
	var result struct {
		Config json.RawMessage
		Error  string
	}
	if err := json.Unmarshal(data, &result); err != nil {
		return nil, err
	}
	if result.Error != "" {
		return nil, errors.New(result.Error)
	}
	return result.Config, nil
}
