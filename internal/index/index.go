// Package index keeps the passages of a manual in SQLite, and answers queries from them.
//
// [Build] makes a temporary index, and an [Entry] keeps one in a cache. FTS5 finds the
// candidates for a query (search.go), which are then ranked by what a manual's structure says (rank.go).
package index

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"runtime"
	"strings"
	"sync"

	_ "modernc.org/sqlite" // the driver

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/origin"
)

// format changes whenever the same pages would give another index.
const format = 1

// The terms of a passage are worked out by package terms, so FTS5 only splits them at spaces.
const schema = `
CREATE TABLE about (label TEXT, languages TEXT, passages INTEGER, mean_length REAL);
CREATE TABLE pages (id INTEGER PRIMARY KEY, key TEXT, url TEXT, title TEXT, language TEXT);
CREATE TABLE sources (page INTEGER PRIMARY KEY, markdown TEXT, anchors TEXT, symbols TEXT);
CREATE TABLE passages (id INTEGER PRIMARY KEY, page INTEGER, section INTEGER, fragment TEXT, headings TEXT,
	symbol TEXT, is_secondary INTEGER, is_listing INTEGER, markdown TEXT);
CREATE TABLE symbols (key TEXT, name TEXT, first INTEGER, last INTEGER, is_guess INTEGER);
CREATE TABLE citations (target INTEGER PRIMARY KEY, pages INTEGER);
CREATE VIRTUAL TABLE terms USING fts5(name, context, body, content='', tokenize=ascii);
CREATE VIRTUAL TABLE vocabulary USING fts5vocab(terms, row);`

// ErrDamaged is the cause of the error for an index that cannot be read.
var ErrDamaged = errors.New("the index is damaged")

// An Index is safe for concurrent use. One that is not closed is freed by the garbage collector.
type Index struct {
	*database
	from, to string // see Move
}

// A database has one connection, and so outlives the replacement of its file.
type database struct {
	mu   sync.Mutex
	pool *sql.DB
	conn *sql.Conn

	label      string
	languages  []string
	passages   int
	meanLength float64 // of a passage, in terms
}

// connect takes an empty name for a temporary file, which SQLite removes.
func connect(name string) (*database, error) {
	pool, err := sql.Open("sqlite", name)
	if err != nil {
		return nil, err
	}
	conn, err := pool.Conn(context.Background())
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	db := &database{pool: pool, conn: conn}
	runtime.AddCleanup(db, func(conn *sql.Conn) { _, _ = conn.Close(), pool.Close() }, conn)
	return db, nil
}

// open opens the index at an absolute path. Nothing may write to that file, though it may be replaced.
func open(path string) (*Index, error) {
	db, err := connect(origin.FileURL(path) + "?mode=ro&immutable=1")
	if err != nil {
		return nil, damaged(err)
	}
	return db.open()
}

func (db *database) open() (*Index, error) {
	var languages string
	err := db.scan("SELECT * FROM about", nil, &db.label, &languages, &db.passages, &db.meanLength)
	if err != nil {
		return nil, errors.Join(damaged(err), db.Close())
	}
	db.languages = strings.Fields(languages)
	return &Index{database: db}, nil
}

func damaged(err error) error { return fmt.Errorf("%w: %w", ErrDamaged, err) }

// Close waits for the call under way, if there is one.
func (db *database) Close() error {
	db.mu.Lock()
	defer db.mu.Unlock()
	return errors.Join(db.conn.Close(), db.pool.Close())
}

// Move returns the same index with one text in the place of another, in every address.
func (ix *Index) Move(from, to string) *Index { return &Index{ix.database, from, to} }

func (ix *Index) moved(text string) string { return strings.ReplaceAll(text, ix.from, ix.to) }

// No statement is given the caller's context: the driver drops a connection that
// was interrupted, and a temporary index would go with it.

// scan reads the first row of a query. It returns sql.ErrNoRows if there is none.
func (db *database) scan(query string, args []any, into ...any) error {
	return db.conn.QueryRowContext(context.Background(), query, args...).Scan(into...)
}

// collect returns the rows of a query. Fields says where the columns of one go.
func collect[T any](db *database, fields func(*T) []any, query string, args ...any) ([]*T, error) {
	rows, err := db.conn.QueryContext(context.Background(), query, args...)
	if err != nil {
		return nil, damaged(err)
	}
	defer rows.Close()
	var all []*T
	for rows.Next() {
		row := new(T)
		if err := rows.Scan(fields(row)...); err != nil {
			return nil, damaged(err)
		}
		all = append(all, row)
	}
	if err := rows.Err(); err != nil {
		return nil, damaged(err)
	}
	return all, nil
}

// looseKey is the same for the spellings of one page's address: /a/, /a/index.html, /a.html and its twin /a.md.
func looseKey(pageURL string) string {
	u, err := url.Parse(pageURL)
	if err != nil {
		return pageURL
	}
	path := strings.TrimSuffix(u.Path, ".md")
	path = strings.TrimSuffix(address.TrimEnding(path), "/index")
	key := strings.ToLower(u.Host) + strings.TrimSuffix(path, "/")
	if u.RawQuery != "" {
		key += "?" + u.RawQuery
	}
	if u.Fragment != "" {
		key += "#" + u.Fragment
	}
	return key
}
