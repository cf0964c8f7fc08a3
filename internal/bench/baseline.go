//go:build unix

package main

import (
	"context"
	"encoding/xml"
	"errors"
	"io"
	"net/http"
	"os"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"

	"github.com/llmspipe/llmspipe/internal/each"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// baseline is the least that any tool of this kind does, written the plain way:
// one process fetches the sitemap's pages, four at a time, and converts each
// with the library's defaults.
func baseline(origin string) error {
	const workers = 4
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: workers}}
	var sitemap urlset
	if err := withBody(client, origin+"/sitemap.xml", func(body io.Reader) error { return xml.NewDecoder(body).Decode(&sitemap) }); err != nil {
		return err
	}
	return stream.Write(os.Stdout, stream.Map(context.Background(), each.Of(sitemap.Pages), workers, func(_ context.Context, page listed) (stream.Record, error) {
		var markdown []byte
		err := withBody(client, page.Loc, func(body io.Reader) (err error) {
			defaults := converter.NewConverter(converter.WithPlugins(base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), table.NewTablePlugin()))
			markdown, err = defaults.ConvertReader(body, converter.WithDomain(page.Loc))
			return err
		})
		return stream.Page(page.Loc).WithText(stream.Markdown, string(markdown)), err
	}))
}

func withBody(client *http.Client, url string, use func(io.Reader) error) error {
	response, err := client.Get(url)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New(url + ": " + response.Status)
	}
	return use(response.Body)
}
