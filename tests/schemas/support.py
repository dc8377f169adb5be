from codegen.draft.schemas import SchemaDrafter
from codegen.draft.vocabulary import Vocabulary
from codegen.spec.model import Spec

VOCABULARY = Vocabulary()


def drafted(field, schema, language="en", named=None):
    spec = Spec("Shop", "", None, {}, (), (), named or {})
    return SchemaDrafter(spec, "shop", language, VOCABULARY).parameter(field, schema)
