# Model-written requests, each with the operations that it needs.
spec: thetvdb.com.json
use: held-out
tasks:
  Who plays the lead in Mad Men?: ["GET /search/series", "GET /series/{id}/actors"]
  Get me a poster for Twin Peaks: ["GET /search/series", "GET /series/{id}/images/query"]
  How many seasons of Frasier are there?: ["GET /search/series", "GET /series/{id}/episodes/summary"]
  Who wrote the pilot of Lost?: ["GET /search/series", "GET /series/{id}/episodes/query", "GET /episodes/{id}"]
  Add Chernobyl to my favourites: ["GET /search/series", "PUT /user/favorites/{id}"]
  Which channel broadcasts Doctor Who?: ["GET /search/series", "GET /series/{id}"]
  Score the finale of Dark 10 out of 10: ["GET /search/series", "GET /series/{id}/episodes", "PUT /user/ratings/{itemType}/{itemId}/{itemRating}"]
  Who stars in my first favorite show?: ["GET /user/favorites", "GET /series/{id}/actors"]
  Undo my lowest rating: ["GET /user/ratings", "DELETE /user/ratings/{itemType}/{itemId}"]
  What are the titles of the shows that changed this week?: ["GET /updated/query", "GET /series/{id}"]
  is seinfeld still running?: ["GET /search/series", "GET /series/{id}"]
  I no longer like Dexter, so drop it from my favorites: ["GET /search/series", "DELETE /user/favorites/{id}"]
