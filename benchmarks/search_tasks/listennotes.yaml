# Model-written requests, each with the operations that it needs.
spec: listennotes.com.json
use: held-out
tasks:
  What is the newest episode of Radiolab?: ["GET /search", "GET /podcasts/{id}"]
  Find shows like Planet Money: ["GET /search", "GET /podcasts/{id}/recommendations"]
  Which countries do the listeners of Serial live in?: ["GET /search", "GET /podcasts/{id}/audience"]
  What are the top comedy podcasts in Canada?: ["GET /genres", "GET /regions", "GET /best_podcasts"]
  How long is the first episode in my Commute playlist?: ["GET /playlists", "GET /playlists/{id}", "GET /episodes/{id}"]
  Surprise me with something to listen to, then suggest more like it: ["GET /just_listen", "GET /episodes/{id}/recommendations"]
  Take my podcast Garden Hour out of the directory: ["GET /search", "DELETE /podcasts/{id}"]
  What is in the latest curated list?: ["GET /curated_podcasts", "GET /curated_podcasts/{id}"]
  Who publishes Hardcore History?: ["GET /search", "GET /podcasts/{id}"]
  Find episodes about what people are searching for most today: ["GET /trending_searches", "GET /search"]
