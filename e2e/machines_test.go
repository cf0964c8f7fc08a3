//go:build unix

package e2e

import (
	"fmt"
	"net"
	"strconv"
	"testing"

	"github.com/llmspipe/llmspipe/internal/sitetest"
)

// startSSHD starts a server on loopback that takes one key, and writes the file ssh_config that reaches it as "worker".
func startSSHD(t *testing.T, sh *shell) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address, port := listener.Addr().String(), strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	listener.Close()
	sh.run(`for key in host user; do ssh-keygen -q -t ed25519 -N '' -f $key; done
		[ "$(id -u)" != 0 ] || mkdir -p /run/sshd # as root, it does not start without
		printf '%s\n' "ListenAddress `+address+`" "HostKey $PWD/host" "AuthorizedKeysFile $PWD/user.pub" "PidFile none" \
			"StrictModes no" "PasswordAuthentication no" "SetEnv \"PATH=$PATH\"" >sshd_config
		printf '%s\n' "Host worker" "HostName 127.0.0.1" "Port `+port+`" "IdentityFile $PWD/user" "IdentitiesOnly yes" \
			"UserKnownHostsFile $PWD/known_hosts" "BatchMode yes" >ssh_config
		echo "[127.0.0.1]:`+port+` $(cat host.pub)" >known_hosts`, 0)
	sh.start(`exec /usr/sbin/sshd -D -E "$PWD/sshd.log" -f "$PWD/sshd_config"`)
	sh.run(`for try in $(seq 100); do ssh -F ssh_config worker true && exit; sleep 0.1; done; cat sshd.log; exit 1`, 0)
}

func TestSlicesOverSSHGiveTheFilesOfOneProcess(t *testing.T) {
	sitetest.Need(t, "parallel", "ssh", "/usr/sbin/sshd")
	routes, paths := sitetest.Routes{"/": sitetest.Page("Home"), "/a.pdf": pdfWith("A", "")}, []string{"/"}
	for i := range 12 {
		path := fmt.Sprintf("/part%d/page%d", i%3, i)
		routes[path], paths = sitetest.Page(fmt.Sprint("Page ", i), "/", "/a.pdf"), append(paths, path)
	}
	routes["/sitemap.xml"] = sitetest.Sitemap(paths...)
	sh := newShell(t, "SITE="+sitetest.Serve(t, routes).URL)
	startSSHD(t, sh)
	sh.run(`llms-sitemap "$SITE" |
		PARALLEL_HOME=$PWD parallel --pipe --keep-order --halt now,fail=1 --header '.*\n' -N4 \
			--sshlogin "2/ssh -F $PWD/ssh_config worker" "bash -o pipefail -c 'llms-fetch | llms-extract'" >pages.ndjson
		llms-group <pages.ndjson | llms-render --markdown --out-dir spread
		llms-build "$SITE" --markdown --out-dir single
		diff -r spread single
		test "$(grep -c 'Accepted publickey' sshd.log)" -gt 4`, 0)
}
