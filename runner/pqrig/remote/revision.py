"""The commit and branch that a submission comes from: CI's word, or else git's."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

# GitHub, GitLab and Jenkins. A pull request's own branch comes first, so that it never becomes the baseline.
_COMMIT_VARIABLES = ("GITHUB_SHA", "CI_COMMIT_SHA", "GIT_COMMIT")
_BRANCH_VARIABLES = ("GITHUB_HEAD_REF", "GITHUB_REF_NAME", "CI_COMMIT_REF_NAME", "BRANCH_NAME")


class Revision(NamedTuple):
    commit: str | None = None
    branch: str | None = None


def revision_of(folder: Path | None = None, *others: Path) -> Revision:
    """Of the first folder. Uncommitted work in any of them makes it dirty."""
    if commit := _first_set(_COMMIT_VARIABLES):
        pull_request = os.environ.get("GITHUB_EVENT_NAME", "").startswith("pull_request")
        branch = _first_set(_BRANCH_VARIABLES)
        # A fork's `main` is not ours.
        if pull_request and branch == os.environ.get("GITHUB_BASE_REF"):
            branch = f"fork/{branch}"
        return Revision(commit, branch)
    if folder is None or not _git(folder, "ls-files", "--", "."):
        return Revision()
    commit = _git(folder, "rev-parse", "--verify", "--quiet", "HEAD")
    if commit and any(map(_is_dirty, (folder, *others))):
        # Uncommitted work is on no branch, or it would become that branch's baseline.
        return Revision(f"{commit}-dirty")
    return Revision(commit, _git(folder, "branch", "--show-current"))


def _is_dirty(folder: Path) -> bool:
    """Links and includes reach out of a folder, so a changed file counts anywhere in its repository."""
    changed = _git(folder, "status", "--porcelain", "--untracked-files=no")
    return bool(changed or _git(folder, "status", "--porcelain", "--untracked-files=normal", "--", "."))


def _first_set(names: tuple[str, ...]) -> str | None:
    return next((value for name in names if (value := os.environ.get(name))), None)


def _git(folder: Path, *arguments: str) -> str | None:
    command = ["git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-C", str(folder), *arguments]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=20)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return done.stdout.strip() or None if done.returncode == 0 else None
