"""What the executor works out once for a tool, at its first call."""

from contextlib import suppress
from functools import cached_property

from codegen.common.errors import InputError
from codegen.gateway.arguments.check import ArgumentCheck
from codegen.gateway.arguments.schema import call_schema, merge_patch_fields
from codegen.gateway.masking.data import Masker
from codegen.gateway.pipeline.stubs import AsyncFunction, Stubs
from codegen.gateway.response.legend import LegendBuilder
from codegen.gateway.response.links import LinkRewriter
from codegen.gateway.response.paging import Pager
from codegen.gateway.response.result import ResultReader
from codegen.gateway.upstream.injection import secret
from codegen.gateway.upstream.request import RequestPlan
from codegen.gateway.upstream.system import Upstream, writes
from codegen.manifest.fields import FieldFilter
from codegen.manifest.sensitive import is_sensitive_name
from codegen.manifest.tool import Tool
from codegen.text.words import folded


class PreparedTool:
    def __init__(self, tool: Tool, upstream: Upstream, stubs: Stubs) -> None:
        self.tool, self.upstream, self.stubs = tool, upstream, stubs
        manifest = tool.manifest
        # A field is listed by its parameter's name or by the spec's, and either stands for both.
        aliases = [(name, each.name) for name, each in manifest.http.arguments.items() if each.name]
        listed = Masker(manifest.sensitive_fields)
        sensitive = [
            *manifest.sensitive_fields,
            *(name for pair in aliases if any(map(listed.hides, pair)) for name in pair),
        ]
        self.masker = Masker(sensitive, manifest.reveals)
        self.strict_masker = Masker([*sensitive, *manifest.reveals])
        self.arguments = ArgumentCheck(
            call_schema(tool), tool.schemas, self.strict_masker, merge_patch_fields(tool)
        )
        self.fields = FieldFilter(manifest.result_fields)
        self.credentials = upstream.credentials.choose(manifest.http, writes(manifest))
        self._shapes = tool.context.shapes

    @cached_property
    def request(self) -> RequestPlan:
        return RequestPlan(self.tool, self._shapes.of(self.tool.manifest.parameters))

    @cached_property
    def base_url(self) -> str:
        return self.upstream.base_url(self.tool.manifest)

    def unset_variables(self) -> list[str]:
        """The credentials that this tool would send if their variables were set."""
        of_rules = [each.env for each in self.request.injected if each.env and not secret(each.env)]
        return [*self.credentials.unset, *of_rules]

    @cached_property
    def links(self) -> LinkRewriter | None:
        """None if the tool has no base URL, as one whose stub calls something else may not."""
        with suppress(InputError):
            return LinkRewriter(self.base_url, self.upstream.public_url)
        return None

    @cached_property
    def restricts_results(self) -> bool:
        """Whether a person has hidden some of the result's fields."""
        parameters = self._shapes.of(self.tool.manifest.parameters)
        unlisted = [name for name in self.tool.manifest.sensitive_fields if not is_sensitive_name(name)]
        return bool(self.fields or set(map(folded, unlisted)) - set(map(folded, parameters.properties)))

    @cached_property
    def result_reader(self) -> ResultReader:
        return ResultReader(
            self.tool, *map(self._shapes.of, (self.tool.visible_parameters, self.tool.manifest.returns))
        )

    @cached_property
    def legend(self) -> LegendBuilder:
        return LegendBuilder(self._shapes.of(self.tool.manifest.returns))

    @cached_property
    def argument_legend(self) -> LegendBuilder:
        return LegendBuilder(self._shapes.of(self.tool.manifest.parameters))

    @cached_property
    def paging(self) -> Pager:
        return Pager(
            self.tool, *map(self._shapes.of, (self.tool.visible_parameters, self.tool.manifest.returns))
        )

    @cached_property
    def stub(self) -> AsyncFunction | None:
        return self.stubs.of(self.tool.id)
