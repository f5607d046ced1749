from django_filters import rest_framework as filters
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from core.api.views import StaffViewSet
from memory import selectors
from memory.models import Memory
from memory.records import Phase, Question, Reflection


class MemorySerializer(serializers.ModelSerializer[Memory]):
    class Meta:
        model = Memory
        fields = ["id", "source", "kind", "text", "tags", "true_date", "until_date", "recorded_at", "withdrawn_at"]


class TopicSerializer(serializers.Serializer[Question]):
    vendor = serializers.CharField(required=False, help_text="A vendor's code. Company policy comes with it.")
    finding = serializers.ListField(child=serializers.CharField(), required=False, max_length=20, source="findings")
    tag = serializers.ListField(child=serializers.CharField(), required=False, max_length=20, source="tags")
    as_of = serializers.DateField(required=False, help_text="Leave out what became true after this day.")
    text = serializers.CharField(required=False, max_length=1000, help_text="Words to look for, or the question.")


class RecallSerializer(TopicSerializer):
    limit = serializers.IntegerField(required=False, min_value=1, max_value=200)


class RecalledSerializer(serializers.Serializer[dict[str, list[Memory]]]):
    results = MemorySerializer(many=True)


class PhaseSerializer(serializers.Serializer[Phase]):
    what = serializers.ChoiceField(["term", "term_ended", "approve", "reject", "escalate", "clean"])
    scope = serializers.CharField()
    finding = serializers.CharField(allow_blank=True)
    first_date = serializers.DateField()
    last_date = serializers.DateField()
    overrides = serializers.BooleanField(help_text="It goes against what held before.")
    memories = serializers.ListField(child=serializers.IntegerField(), source="memory_ids")


class ReflectionSerializer(serializers.Serializer[Reflection]):
    text = serializers.CharField()
    changed = serializers.BooleanField()
    phases = PhaseSerializer(many=True)
    memories = MemorySerializer(many=True)


class MemoryFilter(filters.FilterSet):
    tag = filters.CharFilter(method=lambda rows, _, tag: rows.filter(tags__contains=[tag]))
    withdrawn = filters.BooleanFilter("withdrawn_at", "isnull", exclude=True)

    class Meta:
        model = Memory
        fields = {"kind": ["exact"], "source": ["exact"], "true_date": ["gte", "lte"]}


_REFLECTION = {
    "text": "From 1 August 2026 a term applies: Freight is included in the order price.",
    "changed": False,
    "phases": [],
    "memories": [],
}


class MemoryViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, StaffViewSet):
    """The finance team's memories. They follow their terms and decisions, and cannot be written directly."""

    queryset = Memory.objects.all()
    serializer_class = MemorySerializer
    filterset_class = MemoryFilter
    needs = {"get": "memory.view_memory"}

    @extend_schema(parameters=[RecallSerializer], responses=RecalledSerializer)
    @action(detail=False)
    def recall(self, request: Request) -> Response:
        """The memories that bear on a question: terms first, then the newest; with `text`, the best matches."""
        return Response(RecalledSerializer({"results": selectors.recall(self._question(RecallSerializer))}).data)

    @extend_schema(
        parameters=[TopicSerializer],
        responses=ReflectionSerializer,
        examples=[OpenApiExample("A term", _REFLECTION, response_only=True)],
    )
    @action(detail=False)
    def reflect(self, request: Request) -> Response:
        """What the timeline says, and what changed when."""
        return Response(ReflectionSerializer(selectors.reflect(self._question(TopicSerializer))).data)

    def _question(self, serializer_class: type[TopicSerializer]) -> Question:
        serializer = serializer_class(data=self.request.query_params)
        serializer.is_valid(raise_exception=True)
        return Question(**serializer.validated_data)


router = SimpleRouter()
router.register("memories", MemoryViewSet)
urlpatterns = router.urls
