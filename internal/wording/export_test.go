package wording

// Languages lets the test of whole sites see which languages are registered.
var Languages = languages
