# Model-written requests, each with the operations that it needs.
spec: asana.com.json
use: held-out
tasks:
  What is left to do in the Website Redesign project?: ["GET /workspaces/{workspace_gid}/typeahead", "GET /projects/{project_gid}/tasks"]
  Mark the task "Order new laptops" as done: ["GET /workspaces/{workspace_gid}/tasks/search", "PUT /tasks/{task_gid}"]
  Comment on the Budget Review task that the numbers are in: ["GET /workspaces/{workspace_gid}/tasks/search", "POST /tasks/{task_gid}/stories"]
  Add Priya to the Design team: ["GET /workspaces/{workspace_gid}/typeahead", "POST /teams/{team_gid}/addUser"]
  Move Fix Checkout to the Done section of its project: ["GET /workspaces/{workspace_gid}/tasks/search", "GET /projects/{project_gid}/sections", "POST /sections/{section_gid}/addTask"]
  Copy the Onboarding project: ["GET /workspaces/{workspace_gid}/typeahead", "POST /projects/{project_gid}/duplicate"]
  Start a project from the Product Launch template: ["GET /project_templates", "POST /project_templates/{project_template_gid}/instantiateProject"]
  Which files are attached to the Contract Draft task?: ["GET /workspaces/{workspace_gid}/tasks/search", "GET /attachments"]
  Create a task for the press release and tag it Urgent: ["POST /tasks", "GET /tags", "POST /tasks/{task_gid}/addTag"]
  Rename the goal Grow Revenue: ["GET /goals", "PUT /goals/{goal_gid}"]
  Who belongs to the Marketing team?: ["GET /workspaces/{workspace_gid}/teams", "GET /teams/{team_gid}/users"]
  Show the projects in my Q3 portfolio: ["GET /portfolios", "GET /portfolios/{portfolio_gid}/items"]
  Break Plan Offsite into three subtasks: ["GET /workspaces/{workspace_gid}/tasks/search", "POST /tasks/{task_gid}/subtasks"]
  Get rid of the webhook we no longer use: ["GET /webhooks", "DELETE /webhooks/{webhook_gid}"]
  删除“周报”这个任务: ["GET /workspaces/{workspace_gid}/tasks/search", "DELETE /tasks/{task_gid}"]
