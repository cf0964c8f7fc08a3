package address

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestSortReleases(t *testing.T) {
	want := strings.Fields(`0.9 1 v1.2 1.9 1.9.1 1.10 2.0.dev3 2.0a1.dev1 2.0a1
		2.0.0-alpha.2 2.0.0-alpha.beta 2.0b2 2.0.0-beta.11
		2.0.0-canary.4 2.0rc1 2.0.0-rc.1 2.0.0-RC.2 2.0rc10
		2.0 2.0.0 2.0.0+build.5 2.0.post1 2.0.1 10.0 2024-01-15 2024.2 99999999999999999999.1`)
	others := strings.Fields(`latest stable main .1.0 1..2 1.0.tmp 1.0-old 2.0rc1.bak 1.x 3b7f
		v 1.0~ 1.2.3.partial 404.html`)
	random := rand.New(rand.NewPCG(5, 6))
	for range 20 {
		names := slices.Concat(want, others, []string{"", "1.0 copy"})
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		if got := SortReleases(names); !slices.Equal(got, want) {
			t.Fatalf("got %q", got)
		}
	}
}

func TestVersionFolders(t *testing.T) {
	for _, group := range []struct {
		names          string
		may, certainly bool
	}{
		{"v2 V2 1.4 3.x version-2.1 2.0rc1 2.0.0-beta.1 2.0.post1 stable current latest", true, true},
		{"16 3 dev next main lts beta", true, false},
		{"2024 07 2024-01-15 1.2.3-setup 1.2.3-a-guide 1.2.3.4.5 10.12345 3d 3b7f s3 guide", false, false},
	} {
		for name := range strings.FieldsSeq(group.names) {
			if MayBeVersion(name) != group.may || IsVersion(name) != group.certainly {
				t.Errorf("%s: MayBeVersion is %v, and IsVersion %v", name, MayBeVersion(name), IsVersion(name))
			}
		}
	}
}

func TestCompareVersions(t *testing.T) {
	ascending := strings.Fields("dev beta 4.0rc1 lts 2.x 3.9 3.10.1 3.10 3 latest current stable")
	for i, later := range ascending {
		for _, earlier := range ascending[:i] {
			if CompareVersions(earlier, later) >= 0 || CompareVersions(later, earlier) <= 0 {
				t.Errorf("%s does not come before %s", earlier, later)
			}
		}
	}
}
