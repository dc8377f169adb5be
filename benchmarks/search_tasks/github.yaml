# Model-written requests, each with the operations that it needs.
spec: github.com/api.github.com.json
use: tuned
tasks:
  Open an issue in acme/web about the broken login page: ["POST /repos/{owner}/{repo}/issues"]
  Close the issue titled "Flaky build" and leave a comment: ["GET /search/issues", "PATCH /repos/{owner}/{repo}/issues/{issue_number}", "POST /repos/{owner}/{repo}/issues/{issue_number}/comments"]
  Merge the oldest open pull request: ["GET /repos/{owner}/{repo}/pulls", "PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge"]
  Which files does PR 42 change?: ["GET /repos/{owner}/{repo}/pulls/{pull_number}/files"]
  Star the Flask repository: ["GET /search/repositories", "PUT /user/starred/{owner}/{repo}"]
  Re-run the last failed workflow run: ["GET /repos/{owner}/{repo}/actions/runs", "POST /repos/{owner}/{repo}/actions/runs/{run_id}/rerun"]
  Download the assets of the latest release: ["GET /repos/{owner}/{repo}/releases/latest", "GET /repos/{owner}/{repo}/releases/{release_id}/assets"]
  Add Maria Lopez to the Platform team: ["GET /search/users", "GET /orgs/{org}/teams", "PUT /orgs/{org}/teams/{team_slug}/memberships/{username}"]
  Delete my gist about regular expressions: ["GET /gists", "DELETE /gists/{gist_id}"]
  Who contributes most to the Django repo?: ["GET /search/repositories", "GET /repos/{owner}/{repo}/contributors"]
  Label issue 7 as a bug and assign it to me: ["POST /repos/{owner}/{repo}/issues/{issue_number}/labels", "POST /repos/{owner}/{repo}/issues/{issue_number}/assignees", "GET /user"]
  Remove the webhook that points at the old CI server from our repository: ["GET /repos/{owner}/{repo}/hooks", "DELETE /repos/{owner}/{repo}/hooks/{hook_id}"]
  Mark all my notifications as read: ["PUT /notifications"]
  Fork Requests and list its branches: ["GET /search/repositories", "POST /repos/{owner}/{repo}/forks", "GET /repos/{owner}/{repo}/branches"]
  Move the due date of the Beta milestone to Friday: ["GET /repos/{owner}/{repo}/milestones", "PATCH /repos/{owner}/{repo}/milestones/{milestone_number}"]
  Ask Sam to review my pull request: ["GET /repos/{owner}/{repo}/pulls", "POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers"]
  Show my repositories: ["GET /user/repos"]
  What was committed to main yesterday?: ["GET /repos/{owner}/{repo}/commits"]
  创建一个新仓库: ["POST /user/repos"]
  删除这个仓库的标签: ["GET /repos/{owner}/{repo}/labels", "DELETE /repos/{owner}/{repo}/labels/{name}"]
