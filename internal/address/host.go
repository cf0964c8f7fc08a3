package address

import (
	"fmt"
	"strings"
)

// Host reads a host's name, with or without a port or a scheme, in the form that a parsed URL has it.
func Host(typed string) (string, error) {
	u, err := Typed(typed)
	if err != nil || u.User != nil || strings.Trim(u.Path, "/") != "" || strings.Contains(typed, "*") {
		return "", fmt.Errorf("%q is not a host's name, such as raw.example.com", WithoutLogin(typed))
	}
	return u.Host, nil
}

// Hosts is [Host] for a list.
func Hosts(typed []string) (hosts []string, _ error) {
	for _, name := range typed {
		host, err := Host(name)
		if err != nil {
			return nil, err
		}
		hosts = append(hosts, host)
	}
	return hosts, nil
}
