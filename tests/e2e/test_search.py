"""Lists narrow to what has a text in it."""

from tests.lab.user import problem


def names(user, path, q, **params):
    return sorted(each["name"] for each in user.items(path, q=q, **params))


def test_a_search_ignores_case_in_any_script_and_has_no_wildcards(local_lab):
    user = local_lab.researcher()
    for name in ("Données", "실험 자료", "100%", "a_b", "axb", "back\\slash"):
        user.create("/volumes", name=name, size="1Mi")

    found = {q: names(user, "/volumes", q) for q in ("NÉES", "실험", "\u1109\u1175\u11af", "%", "_", "\\", "/")}

    assert list(found.values()) == [["Données"], ["실험 자료"], ["실험 자료"], ["100%"], ["a_b"], ["back\\slash"], []]
    assert len(names(user, "/volumes", "", limit=2)) == 6
    for bad in ("x" * 255, "\0"):
        problem(user.http.get("/volumes", params={"q": bad}), 422, "invalid")


def test_workloads_are_found_by_name_or_id_and_for_an_admin_by_owner(local_lab):
    user = local_lab.researcher("김바다")
    made = {"/jobs": user.job("true", name="Train"), "/instances": user.instance(name="Train")}
    user.job("true", name="other")

    for path, workload in made.items():
        assert names(user, path, "RAI") == names(user, path, workload["id"][4:]) == ["Train"]
        assert names(user, path, "바다") == []
    assert names(local_lab.admin, "/jobs", "바다", all=True) == ["Train", "other"]
    assert names(local_lab.admin, "/volumes", "바다", all=True) == ["home"]


def test_users_are_found_by_name_or_address(local_lab):
    user = local_lab.newcomer("Élodie Sought")

    for q in ("élodie s", user.email.upper()):
        assert names(local_lab.admin, "/users", q) == ["Élodie Sought"]
