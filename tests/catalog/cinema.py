"""A model-written, read-only API in which each kind of thing has a search of its own, and summaries are terse."""

from tests.support import openapi

_FILM = "id title synopsis release_date rating original_language"
_SERIES = "id name synopsis first_aired rating"
_CREDITS = {"cast": "id name character", "crew": "id name job"}
_PICTURES = {"posters": "url width height", "stills": "url width height"}
_OPERATIONS = {
    "/search/films": ("Search films", {"results": _FILM}),
    "/search/series": ("Search series", {"results": _SERIES}),
    "/search/people": ("Search people", {"results": "id name known_for"}),
    "/search/studios": ("Search studios", {"results": "id name"}),
    "/search/franchises": ("Search franchises", {"results": "id name"}),
    "/films/popular": ("Popular", {"results": _FILM}),
    "/films/best": ("Best rated", {"results": _FILM}),
    "/films/showing": ("In cinemas now", {"results": _FILM}),
    "/films/upcoming": ("Upcoming", {"results": _FILM}),
    "/films/{film_id}": (
        "Details",
        {"": f"{_FILM} budget runtime", "genres": "id name", "studios": "id name"},
    ),
    "/films/{film_id}/credits": ("Credits", _CREDITS),
    "/films/{film_id}/images": ("Images", _PICTURES),
    "/films/{film_id}/reviews": ("Reviews", {"results": "author text"}),
    "/films/{film_id}/similar": ("Similar", {"results": _FILM}),
    "/films/{film_id}/awards": ("Awards", {"results": "name year won"}),
    "/films/{film_id}/videos": ("Videos", {"results": "url kind"}),
    "/films/{film_id}/releases": ("Releases", {"results": "country date"}),
    "/series/popular": ("Popular", {"results": _SERIES}),
    "/series/best": ("Best rated", {"results": _SERIES}),
    "/series/tonight": ("On tonight", {"results": _SERIES}),
    "/series/{series_id}": (
        "Details",
        {"": f"{_SERIES} season_count", "channels": "id name", "studios": "id name"},
    ),
    "/series/{series_id}/credits": ("Credits", _CREDITS),
    "/series/{series_id}/images": ("Images", _PICTURES),
    "/series/{series_id}/reviews": ("Reviews", {"results": "author text"}),
    "/series/{series_id}/similar": ("Similar", {"results": _SERIES}),
    "/series/{series_id}/awards": ("Awards", {"results": "name year won"}),
    "/series/{series_id}/seasons/{season}": ("Details", {"": "id air_date", "episodes": "id name air_date"}),
    "/series/{series_id}/seasons/{season}/credits": ("Credits", _CREDITS),
    "/series/{series_id}/seasons/{season}/images": ("Images", _PICTURES),
    "/series/{series_id}/seasons/{season}/episodes/{episode}": ("Details", {"": "id name air_date synopsis"}),
    "/series/{series_id}/seasons/{season}/episodes/{episode}/credits": ("Credits", _CREDITS),
    "/series/{series_id}/seasons/{season}/episodes/{episode}/images": ("Images", _PICTURES),
    "/people/popular": ("Popular", {"results": "id name known_for"}),
    "/people/{person_id}": ("Details", {"": "id name birthday birthplace biography"}),
    "/people/{person_id}/film_credits": ("Film credits", {"cast": _FILM, "crew": _FILM}),
    "/people/{person_id}/series_credits": ("Series credits", {"cast": _SERIES, "crew": _SERIES}),
    "/people/{person_id}/images": ("Images", {"portraits": "url width height"}),
    "/people/{person_id}/awards": ("Awards", {"results": "name year won"}),
    "/studios/{studio_id}": ("Details", {"": "id name headquarters homepage founded"}),
    "/studios/{studio_id}/images": ("Images", {"logos": "url width height"}),
    "/channels/{channel_id}": ("Details", {"": "id name headquarters homepage"}),
    "/channels/{channel_id}/images": ("Images", {"logos": "url width height"}),
    "/franchises/{franchise_id}": ("Details", {"": "id name", "parts": _FILM}),
    "/franchises/{franchise_id}/images": ("Images", _PICTURES),
    "/genres": ("Genres", {"genres": "id name"}),
}

TASKS = {
    "Who directed Casablanca?": "/search/films /films/{film_id}/credits",
    "How many films has Agnes Varda made?": "/search/people /people/{person_id}/film_credits",
    "Show me a photo of the leading actress in Roma": "/search/films /films/{film_id}/credits /people/{person_id}/images",
    "When is the birthday of the director of the best rated movie?": "/films/best /films/{film_id}/credits /people/{person_id}",
    "What do critics think of Kurosawa's last movie?": "/search/people /people/{person_id}/film_credits /films/{film_id}/reviews",
    "Where is the company behind Spirited Away based?": "/search/films /films/{film_id} /studios/{studio_id}",
    "I need the logo of the network that airs the most popular TV show": "/series/popular /series/{series_id} /channels/{channel_id}/images",
    "Who stars in the first film of the Rocky franchise?": "/search/franchises /franchises/{franchise_id} /films/{film_id}/credits",
    "Recommend a few shows like Borgen": "/search/series /series/{series_id}/similar",
    "When did episode 2 of season 3 of Babylon Berlin air?": "/search/series /series/{series_id}/seasons/{season}/episodes/{episode}",
    "Have Tilda Swinton and Bill Murray been in a movie together?": "/search/people /people/{person_id}/film_credits",
    "What was the budget of Metropolis?": "/search/films /films/{film_id}",
    "Give me a poster of a movie similar to Vertigo": "/search/films /films/{film_id}/similar /films/{film_id}/images",
    "Which TV series has the lead actor of Oldboy appeared in?": "/search/films /films/{film_id}/credits /people/{person_id}/series_credits",
    "What is the homepage of Aardman?": "/search/studios /studios/{studio_id}",
    "Who directed the second season of Gomorrah?": "/search/series /series/{series_id}/seasons/{season}/credits",
    "Which came out earlier, Solaris or Stalker?": "/search/films /films/{film_id}/releases",
    "What is the genre of the newest film directed by Jane Campion?": "/search/people /people/{person_id}/film_credits /films/{film_id}",
    "Trailer for an upcoming movie, please": "/films/upcoming /films/{film_id}/videos",
    "did amelie win any awards": "/search/films /films/{film_id}/awards",
}


def _fields(names):
    return {name: {"type": "integer" if name == "id" else "string"} for name in names.split()}


def _operation(path, summary, result):
    lists = {
        key: {"type": "array", "items": {"type": "object", "properties": _fields(names)}}
        for key, names in result.items()
        if key
    }
    schema = {"type": "object", "properties": _fields(result.get("", "")) | lists}
    variables = [segment[1:-1] for segment in path.split("/") if segment.startswith("{")]
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "integer"}} for name in variables
    ]
    if path.startswith("/search"):
        parameters.append({"name": "query", "in": "query", "required": True, "schema": {"type": "string"}})
    reply = {"description": "OK", "content": {"application/json": {"schema": schema}}}
    return {"get": {"summary": summary, "parameters": parameters, "responses": {"200": reply}}}


SPEC = openapi({path: _operation(path, *rest) for path, rest in _OPERATIONS.items()})
