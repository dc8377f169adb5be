# Model-written requests, each with the operations that it needs.
spec: vimeo.com.json
use: held-out
tasks:
  What are viewers saying about the video Northern Lights?: ["GET /videos", "GET /videos/{video_id}/comments"]
  Who worked on the short film Paper Boats?: ["GET /videos", "GET /videos/{video_id}/credits"]
  Show me the newest uploads by Jane Okafor: ["GET /users", "GET /users/{user_id}/videos"]
  Subscribe to the Staff Picks channel: ["GET /channels", "PUT /me/channels/{channel_id}"]
  Like the first video in the Animation category: ["GET /categories/{category}/videos", "PUT /me/likes/{video_id}"]
  Add my latest video to my Travel album: ["GET /me/videos", "GET /me/albums", "PUT /me/albums/{album_id}/videos/{video_id}"]
  Get a thumbnail of Ocean Deep: ["GET /videos", "GET /videos/{video_id}/pictures"]
  Who are the members of the Drone Pilots group?: ["GET /groups", "GET /groups/{group_id}/users"]
  Find clips similar to Tiny Worlds: ["GET /videos", "GET /videos/{video_id}/videos"]
  Follow Marco Bellini: ["GET /users", "PUT /me/following/{follow_user_id}"]
  Save City Sleeps to watch later: ["GET /videos", "PUT /me/watchlater/{video_id}"]
  Does my video Demo Reel have subtitles?: ["GET /me/videos", "GET /videos/{video_id}/texttracks"]
