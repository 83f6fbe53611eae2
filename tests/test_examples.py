"""The examples' commands, taken from their files and run by a shell, on products with no browser.

The steps that install memdrill are left out, since they need a package registry.
"""

import configparser
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests import plans

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
SECRETS = {"DRILL_EMAIL": plans.EMAIL, "DRILL_PASSWORD": plans.PASSWORD}
PROGRAM = """
import sys, tempfile
from memdrill.cli import main
from tests.commands import products_of
from tests.records import World
with tempfile.TemporaryDirectory() as folder:
    with products_of(World(folder, {"staging": "ghost", "production": "sound"})):
        main()
"""


@pytest.fixture
def project(tmp_path):
    """~/memdrill, laid out as the examples ask."""
    folder = tmp_path / "memdrill"
    (folder / "plans").mkdir(parents=True)
    account = {"email": "${DRILL_EMAIL}", "password": "${DRILL_PASSWORD}"}
    for name in ("staging", "production"):
        product = plans.product(f"http://127.0.0.1:1/{name}", name, account=account)
        plan = {"repeats": 1, "interval": "0s", "products": [product]}
        plans.write(folder / "plans" / f"{name}.yaml", plan)
    plans.write(folder / "plan.yaml", plan)
    (folder / "secrets.env").write_text("".join(f"{k}='{v}'\n" for k, v in SECRETS.items()))
    program = folder / "venv" / "bin" / "memdrill"
    program.parent.mkdir(parents=True)
    program.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, "-c", PROGRAM])} "$@"\n')
    program.chmod(0o755)
    return folder


def shell(script, folder, **variables):
    environment = {**os.environ, "PYTHONPATH": str(ROOT), **variables}
    return subprocess.run(
        ["sh", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True
    )


def step(project, workflow, job, name, **matrix):
    known = {f"secrets.{key}": value for key, value in SECRETS.items()}
    known |= {f"matrix.{key}": value for key, value in matrix.items()}
    job = yaml.safe_load((EXAMPLES / "github" / workflow).read_text())["jobs"][job]
    (found,) = [each for each in job["steps"] if each.get("name") == name]
    given = {**job.get("env", {}), **found.get("env", {})}
    return shell(
        found["run"],
        project,
        PATH=f"{project / 'venv' / 'bin'}{os.pathsep}{os.environ['PATH']}",
        GITHUB_STEP_SUMMARY=str(project / "summary.md"),
        **{k: re.sub(r"\$\{\{ (\S+) \}\}", lambda m: known[m[1]], v) for k, v in given.items()},
    )


@pytest.mark.parametrize("workflow", ["matrix.yml", "weekly.yml"])
def test_a_signal_to_the_drill_step_s_shell_reaches_memdrill(workflow, project):
    program = project / "venv" / "bin" / "memdrill"
    program.write_text(f'#!/bin/sh\n[ "$PPID" = {os.getpid()} ]\n')
    assert step(project, workflow, "drill", "Drill", plan="staging").returncode == 0


@pytest.mark.slow
def test_the_crontab_runs_the_plan_in_silence(project):
    line = (EXAMPLES / "crontab").read_text().splitlines()[-1].split(maxsplit=5)[5]
    assert "%" not in line  # cron would end the command there
    done = shell(line, project.parent, HOME=str(project.parent))
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert plans.verdicts(plans.only_run(project / "runs"))["recall"] == "pass"


@pytest.mark.slow
def test_the_systemd_service_runs_the_plan(project):
    unit = configparser.ConfigParser(interpolation=None)
    text = (EXAMPLES / "systemd" / "memdrill.service").read_text()
    unit.read_string(text.replace("%h", str(project.parent)))
    service = unit["Service"]
    script = f"set -a; . {service['EnvironmentFile']}; {service['ExecStart']}"
    done = shell(script, service["WorkingDirectory"])
    assert done.returncode == 0, done.stderr
    assert plans.verdicts(plans.only_run(project / "runs"))["recall"] == "pass"


@pytest.mark.slow
def test_the_weekly_workflow_leaves_what_it_caches_and_uploads(project):
    done = step(project, "weekly.yml", "drill", "Drill")
    assert done.returncode == 0, done.stderr
    assert "production" in (project / "summary.md").read_text()
    assert "<testcase" in (project / "memdrill.xml").read_text()
    assert list(project.glob("memdrill-state/accounts/*.json"))


@pytest.mark.slow
def test_the_matrix_gates_each_plan_and_merges_their_runs(project):
    for plan, status in [("staging", 1), ("production", 0)]:
        assert step(project, "matrix.yml", "drill", "Drill", plan=plan).returncode == status
    done = step(project, "matrix.yml", "report", "Merge")
    assert done.returncode == 0, done.stderr
    for name in ("site/index.html", "summary.md"):
        assert {"staging", "production"} <= set(re.findall(r"\w+", (project / name).read_text()))
