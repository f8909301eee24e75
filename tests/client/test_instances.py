"""The commands for Instances."""


def test_a_stopped_instance_says_how_to_start_it_and_comes_back_at_its_address(ocean):
    address = ocean("instance", "create", "dev", "-t", "cpu").out
    ocean("instance", "stop", "dev")
    assert "\tstopped\t" in ocean("instance", "list").out
    assert "ocean instance start" in ocean("ssh", "dev", code=1).err
    assert ocean("instance", "start", "dev").out == address


def test_the_password_is_shown_only_when_asked_for_and_opens_the_instance(ocean, sdk, admin):
    instance = sdk.instances.wait(sdk.instances.create("dev", type="cpu", volumes="data").id)
    assert instance.ssh.password not in ocean("instance", "show", "dev").out
    assert ocean("instance", "password", "dev").out == f"{instance.ssh.password}\n"
    assert "Only its owner" in admin("instance", "password", instance.id, code=1).err

    askpass = ocean.home / "askpass"
    askpass.write_text(f"#!/bin/sh\necho '{instance.ssh.password}'\n")
    askpass.chmod(0o700)
    ocean.env |= {"SSH_ASKPASS": str(askpass), "SSH_ASKPASS_REQUIRE": "force"}
    ran = ocean("ssh", "dev", "-o", "PubkeyAuthentication=no", "--", "echo in")
    assert ran.out == "in\n" and "ocean instance password dev" in ran.err

    ocean("instance", "password", "dev", "--password-stdin", stdin="my own choice\n")
    assert sdk.instances.get(instance.id).ssh.password == "my own choice"
    assert ocean("instance", "password", "dev", "--random").out not in ("my own choice\n", "\n")


def test_ssh_refuses_a_host_whose_key_is_not_the_one_that_ocean_reports(ocean, sdk, relay):
    instance = sdk.instances.wait(sdk.instances.create("dev", type="cpu", volumes="data").id)
    ocean.make_key()
    other_key = (ocean.home / ".ssh/id_ed25519.pub").read_text().split()[1]
    relay.replacement = (instance.ssh.host_key.split()[1].encode(), other_key.encode())
    ocean.env["OCEAN_URL"] = relay.url
    assert "Host key verification failed" in ocean("ssh", "dev", "--", "true", code=255).err


def test_a_change_of_type_says_first_what_is_lost_and_asks_only_on_a_terminal(ocean, sdk):
    before = sdk.instances.wait(sdk.instances.create("dev", type="gpu1", volumes="data").id)
    assert "Lost" not in ocean("instance", "change", "dev", "-t", "no-such", code=1).err
    code, screen = ocean.on_terminal("instance", "change", "dev", "-t", "cpu", answers=[("[y/N]", "n")])
    assert code == 1 and screen.index("Kept: ") < screen.index("Lost: ") < screen.index("[y/N]")
    assert sdk.instances.get(before.id).attempt == before.attempt

    assert "tmux" in ocean("instance", "change", "dev", "-t", "cpu").err
    after = sdk.instances.get(before.id)
    assert (after.status, after.type, after.ssh) == ("running", "cpu", before.ssh)
    assert "tmux" in ocean("instance", "stop", "dev").err
    assert "ocean instance start dev" in ocean("instance", "change", "dev", "--gpus", "1").out
