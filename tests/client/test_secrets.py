"""The commands for secrets and registry logins."""


def test_a_secret_comes_from_a_pipe_or_the_environment_and_is_never_shown(ocean):
    ocean.env["FROM_ENV"] = "unseen too"
    shown = [
        ocean("secret", "set", "PIPED", "--json", stdin="unseen\nsecond line\n"),
        ocean("secret", "set", "FROM_ENV", "--from-env"),
        ocean("secret", "set", "A", "unseen", code=2),
        ocean("secret", "set", "A=unseen", code=2),
        ocean("secret", "set", "A", stdin="unseen" * 2000, code=1),
        ocean("secret", "list"),
    ]
    assert "unseen" not in str(shown) and "PIPED\t" in shown[-1].out
    assert ocean("run", "--", 'echo "$PIPED,$FROM_ENV"').out == "unseen\nsecond line,unseen too\n"
    ocean("secret", "delete", "PIPED")
    assert [each["name"] for each in ocean.json("secret", "list")] == ["FROM_ENV"]


def test_a_registry_login_is_found_as_it_was_written(ocean):
    for registry in ("https://GHCR.io/", "index.docker.io"):
        ocean("registry", "login", registry, "-u", "me", "--password-stdin", stdin="unseen\n")
        assert "\tme\t" in (listed := ocean("registry", "list").out) and "unseen" not in listed
        ocean("registry", "logout", registry)
        assert ocean.json("registry", "list") == []
