package command

import "testing"

func TestOnlyASmallHeapMayMoreThanDouble(t *testing.T) {
	for live, want := range map[uint64]int{0: 1000, 4 << 20: 1000, 20 << 20: 200, 40 << 20: 100, 1 << 30: 100} {
		if got := gcPercent(live); got != want {
			t.Errorf("%d bytes: got %d, want %d", live, got, want)
		}
	}
}
