package github

import (
	"cmp"
	"os"
	"path/filepath"
)

// repository is the folder that the paths of annotations start from. GitHub does not know the folder that a step runs in.
type repository struct{ root string }

// findRepository returns the nearest folder, from the current one up, that is a checkout or the job's workspace.
// Outside those it is the workspace, or else the current folder.
func findRepository() repository {
	current := resolve(".")
	workspace := os.Getenv("GITHUB_WORKSPACE")
	if workspace != "" {
		workspace = resolve(workspace)
	}
	for dir := current; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		_, err := os.Lstat(filepath.Join(dir, ".git"))
		if err == nil || dir == workspace {
			return repository{root: dir}
		}
	}
	return repository{root: cmp.Or(workspace, current)}
}

// pathOf returns a file's path in the repository, with forward slashes. It returns "" for one that is elsewhere, or is
// no file on disk, as those of built-in features and zips are not.
func (r repository) pathOf(file string) string {
	info, err := os.Stat(file)
	if err != nil || info.IsDir() {
		return ""
	}
	path, err := filepath.Rel(r.root, resolve(file))
	if err != nil || !filepath.IsLocal(path) {
		return ""
	}
	return filepath.ToSlash(path)
}

// resolve returns the absolute path without links, as far as that can be found.
func resolve(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if direct, err := filepath.EvalSymlinks(path); err == nil {
		path = direct
	}
	return path
}
