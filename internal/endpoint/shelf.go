// Package endpoint offers the search of some manuals to other programs: as the
// tools of the Model Context Protocol (mcp.go), and at an address (http.go).
package endpoint

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/lookup"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

const (
	maxSize = 100_000 // of an answer, in characters

	// maxProjects is how many one call searches, since each may have to be indexed first.
	maxProjects = 16
)

// errUnknown is the cause of the error for a project or a version that is not there.
var errUnknown = errors.New("there is no")

// A shelf is the manuals that a caller chooses from. The newest version of each project is before its others.
type shelf []lookup.Manual

// A choice is what a call may give beside its query or its URL.
type choice struct {
	Project string `json:"project,omitempty"`
	Version string `json:"version,omitempty"`
	MaxSize int    `json:"max_size,omitempty"`
}

func (c choice) check() error {
	if c.MaxSize != 0 && (c.MaxSize < lookup.LeastSize || c.MaxSize > maxSize) {
		return fault.New(fault.Config, "max_size must be from %d to %d", lookup.LeastSize, maxSize)
	}
	return nil
}

func (s shelf) projects() []string {
	var names []string
	seen := map[string]bool{"": true}
	for _, manual := range s {
		if !seen[manual.Project] {
			names, seen[manual.Project] = append(names, manual.Project), true
		}
	}
	return names
}

func (s shelf) versions() []string {
	var names []string
	seen := map[string]bool{}
	for _, manual := range s {
		if manual.Version != "" && !seen[manual.Version] {
			names, seen[manual.Version] = append(names, manual.Version), true
		}
	}
	return names
}

func (s shelf) where(keep func(lookup.Manual) bool) shelf {
	return slices.DeleteFunc(slices.Clone(s), func(m lookup.Manual) bool { return !keep(m) })
}

func (s shelf) ofProject(name string) shelf {
	return s.where(func(m lookup.Manual) bool { return strings.EqualFold(m.Project, name) })
}

// newest keeps one version of each project.
func (s shelf) newest() shelf {
	seen := map[string]bool{}
	return s.where(func(m lookup.Manual) bool {
		isFirst := !seen[m.Project]
		seen[m.Project] = true
		return isFirst || m.Project == ""
	})
}

// choose returns the manuals that a call names: by default, the newest of each project.
func (s shelf) choose(c choice) (shelf, error) {
	chosen := s
	if c.Project != "" && len(s.projects()) > 0 {
		if chosen = s.ofProject(c.Project); len(chosen) == 0 {
			return nil, fault.New(fault.Config, "%w project %.100q", errUnknown, c.Project).
				WithHint("the projects are " + listOf(s.projects()))
		}
	}
	if versions := chosen.versions(); c.Version != "" && c.Version != "latest" {
		if chosen = chosen.where(func(m lookup.Manual) bool { return m.Version == c.Version }); len(chosen) == 0 {
			return nil, fault.New(fault.Config, "%w version %.100q", errUnknown, c.Version).
				WithHint("the versions are " + cmp.Or(listOf(versions), "not named, so give none"))
		}
	}
	if chosen = chosen.newest(); len(chosen) > maxProjects {
		return nil, fault.New(fault.Config, "name a project, since there are more than %d", maxProjects).
			WithHint("the projects are " + listOf(chosen.projects()))
	}
	return chosen, nil
}

func listOf(names []string) string {
	const most = 50
	if len(names) > most {
		names = append(names[:most:most], "…")
	}
	return strings.Join(names, ", ")
}

// search puts the best hits of all chosen manuals within one budget.
func (s shelf) search(ctx context.Context, query string, c choice) (lookup.Result, error) {
	chosen, err := s.choose(c)
	if err = cmp.Or(lookup.CheckQuery(query), c.check(), err); err != nil {
		return lookup.Result{}, err
	}
	var results []lookup.Result
	var failure error
	for _, manual := range chosen {
		result, err := searchOne(ctx, manual, query, c.MaxSize)
		if err != nil && (len(chosen) == 1 || ctx.Err() != nil) {
			return lookup.Result{}, err
		} else if err != nil {
			failure, result.Unavailable = err, []string{manual.Project}
		}
		results = append(results, result)
	}
	merged := merge(results, cmp.Or(c.MaxSize, lookup.DefaultSearchSize))
	if len(merged.Unavailable) == len(chosen) {
		return merged, failure
	}
	return merged, nil
}

// searchOne finds nothing in a manual that has no pages.
func searchOne(ctx context.Context, manual lookup.Manual, query string, size int) (lookup.Result, error) {
	index, err := manual.Open(ctx)
	if errors.Is(err, fault.NoPages) {
		return lookup.Result{}, nil
	} else if err != nil {
		return lookup.Result{}, err
	}
	result, err := index.Search(ctx, query, size)
	for i := range result.Hits {
		result.Hits[i].Project, result.Hits[i].Version = manual.Project, manual.Version
	}
	return result, err
}

// merge keeps the order of each result, and takes next the best of their first hits.
func merge(results []lookup.Result, room int) lookup.Result {
	merged := lookup.Result{Hits: []lookup.Hit{}}
	for _, result := range results {
		merged.Near = append(merged.Near, result.Near...)
		merged.Unavailable = append(merged.Unavailable, result.Unavailable...)
	}
	for {
		var best *lookup.Result
		for i, result := range results {
			if len(result.Hits) > 0 && (best == nil || result.Hits[0].Score > best.Hits[0].Score) {
				best = &results[i]
			}
		}
		if best == nil {
			return merged
		}
		if hit := best.Hits[0]; hit.Size() <= room || len(merged.Hits) == 0 {
			merged.Hits, merged.Near, room = append(merged.Hits, hit), nil, room-hit.Size()
		}
		best.Hits = best.Hits[1:]
	}
}

// read asks each manual that may have a page, and makes no request.
func (s shelf) read(ctx context.Context, link string, c choice) (string, error) {
	if err := c.check(); err != nil {
		return "", err
	}
	if length := len(link); length > lookup.MaxQuery {
		return "", fault.New(fault.Config, "the URL has %d bytes, and the limit is %d", length, lookup.MaxQuery)
	}
	candidates, link, err := s.holders(link, c)
	if err != nil {
		return "", err
	}
	var failure error
	for _, manual := range candidates {
		index, err := manual.Open(ctx)
		var text string
		if err == nil {
			text, err = index.Read(ctx, link, c.MaxSize)
		}
		if err == nil {
			return text, nil
		}
		if failure == nil || errors.Is(failure, lookup.ErrNoPage) {
			failure = err
		}
	}
	return "", cmp.Or(failure, lookup.NoPage(link))
}

// holders returns the manuals to look in, and the address by which they know the page.
func (s shelf) holders(link string, c choice) (shelf, string, error) {
	if u, err := url.Parse(link); err == nil {
		for _, manual := range s {
			for _, root := range manual.Roots {
				if rest, isBeneath := strings.CutPrefix(u.EscapedPath(), root); isBeneath {
					_, fragment, _ := strings.Cut(link, "#")
					return shelf{manual}, strings.TrimSuffix(manual.Roots[0]+rest+"#"+fragment, "#"), nil
				}
			}
		}
	}
	chosen, err := s.choose(c)
	if c.Project == "" && c.Version == "" { // the URL of a hit may be that of an older version
		chosen = append(chosen, s.where(func(m lookup.Manual) bool { return len(m.Roots) == 0 })...)
	}
	return chosen, link, err
}

// explain gives an error and its hint as one text.
func explain(err error) string {
	if failure, ok := errors.AsType[*fault.Error](err); ok && failure.Hint != "" {
		return err.Error() + "; " + failure.Hint
	}
	return err.Error()
}

// markdownOf says so if there is no hit, since an empty answer would look like a fault.
func markdownOf(result lookup.Result) string {
	text := cmp.Or(result.String(), "No passage matches; "+result.Advice()+"\n")
	if len(result.Unavailable) > 0 {
		text += "\nNot searched, because of an error: " + lookup.Printable(listOf(result.Unavailable)) + "\n"
	}
	return text
}
