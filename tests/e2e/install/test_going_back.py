from tests.ops.backups.sites import Installation


def test_a_newer_releases_database_is_refused_until_a_backup_is_restored(tmp_path, migrated_sqlite):
    site, before = Installation(tmp_path).with_database(migrated_sqlite), tmp_path / "before.zip"
    site.manage("add_athlete", "ada")
    site.manage("backup", before)
    site.sql(
        "INSERT INTO django_migrations (app, name, applied) "
        "VALUES ('training', '9999_from_a_later_release', '2030-01-01')"
    )

    assert "A newer release" in site.refusal("up", "--port", 0)
    assert site.json("restore", before, "--overwrite")["ok"]
    assert site.json("verify_log", "ada")["ok"]
