package sitemap

import (
	"bytes"
	"compress/zlib"
	"errors"
	"io"
	"regexp"
	"strings"
)

const inventoryMark = "# Sphinx inventory version "

// inventoryPage matches "name std:doc priority uri title". A name may hold
// spaces, and the URI is empty for the root of a site built with folder URLs.
var inventoryPage = regexp.MustCompile(`^(.+?) std:doc -?\d+ (\S*) `)

// parseInventory reads an inventory, the format of objects.inv: four lines of header, then zlib.
func parseInventory(data []byte) (List, error) {
	const headerLines = 4
	parts := bytes.SplitN(data, []byte("\n"), headerLines+1)
	if len(parts) <= headerLines || string(bytes.TrimSpace(parts[0])) != inventoryMark+"2" {
		return List{}, errors.New("not a whole Sphinx inventory of version 2")
	}
	entries, err := checkInflated(inflate(parts[headerLines]))
	var list List
	for line := range strings.Lines(string(entries)) {
		if !strings.Contains(line, " std:doc ") {
			continue
		}
		if entry := inventoryPage.FindStringSubmatch(line); entry != nil {
			uri := entry[2]
			// The dirhtml builder leaves the spaces of a name in its URI.
			folder, fromURI := strings.TrimSuffix(entry[1], "/index")+"/", line[len(entry[0])-len(uri+" "):]
			if strings.HasPrefix(fromURI, folder+" ") {
				uri = folder
			}
			if stem, abbreviated := strings.CutSuffix(uri, "$"); abbreviated {
				uri = stem + entry[1]
			}
			list.Pages = append(list.Pages, Entry{URL: relativeTo("./", uri)})
		}
	}
	return list, err
}

func inflate(data []byte) ([]byte, error) {
	decoder, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(decoder, maxListSize+1))
}

// relativeTo makes a link of a location that is relative to a folder, where the
// empty one is the folder itself and a colon starts no scheme.
func relativeTo(folder, location string) string {
	if strings.HasPrefix(location, "/") || strings.Contains(location, "://") {
		return location
	}
	return folder + location
}
