class_name TfaaiSquad
extends TfaaiMind
## Agents of one brain that share keys, roles and an intent. Agents below it in the scene join it.

## The top-level state. It is "" before the first step, or if the brain has no squad graph.
var intent: String:
	get:
		return _top_state()
## Living and dead, in spawn order.
var agents: Array[TfaaiAgent]:
	get:
		return Array(_members(TfCore.Scope.AGENT), TYPE_OBJECT, &"Node", TfaaiAgent)
## The living agent with the most leadership, or null.
var leader: TfaaiAgent:
	get = _get_leader


## Spawns an agent with a new node. [param genome] is a name, a Dictionary of genes, or null.
func add_agent(genome: Variant = null, profile := "", role := "", agent_seed := -1) -> TfaaiAgent:
	if _is_absent() or not _link.world:
		return null
	var agent := TfaaiAgent.new()
	agent.squad = self
	return _link.world._spawn_agent(agent, genome, profile, role, agent_seed)


func _scope() -> int:
	return TfCore.Scope.SQUAD


func _add_to(link: TfLink) -> Variant:
	if not link.admit(_brain):
		return ""
	var profile: Variant = _brain._tables.difficulty_of(_difficulty)
	if profile is String:
		return profile
	var no_genes := PackedFloat64Array()
	return link.core.add_squad(_brain._tables.core, no_genes, profile, TfCore.NONE, _seeds())


func _get_leader() -> TfaaiAgent:
	var handle: int = TfCore.EVERYONE if _is_absent() else _core.leader(_handle)
	if handle == TfCore.EVERYONE or not _link.world:
		return null
	return _link.world._nodes_of([handle], TfCore.Scope.AGENT)[0]
