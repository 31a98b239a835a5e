extends "cases.gd"


func test_a_handler_awaits_steps_and_then_its_tree_goes_on() -> void:
	var dog: Dog = running_dog()[1]
	steps(2)
	same(dog.told, ["enter", "run"])
	steps(2)
	same(dog.told, ["enter", "run", "stop after 3", "bark"])


func test_signals_tell_of_states_and_requests_and_a_handler_may_await_a_timer() -> void:
	var agent := world.add_agent(brain)
	var told := []
	agent.perceiving.connect(agent.update.bind({"Ball.Seen": true, "Ball.At": Vector3(1, 2, 3)}))
	agent.state_entered.connect(func(path: String) -> void: told.append(path))
	agent.requested.connect(
		func(request: TfaaiRequest) -> void:
			told.append([request.verb, request.params])
			await create_timer(0.01).timeout
			request.succeed()
	)
	steps(3)
	same(told, ["fetch", ["run", {"to": Vector3(1, 2, 3), "speed": 2}]])
	var first := agent.requests[0]
	await create_timer(0.05).timeout
	steps(1)
	same([first.status, told[-1]], [TfaaiRequest.Status.SUCCEEDED, ["bark", {}]])
	await create_timer(0.05).timeout


func test_returning_false_fails_the_request() -> void:
	var agent := world.add_agent(brain)
	var asked := []
	var refuse := func(request: TfaaiRequest) -> bool:
		asked.append(request)
		return false
	agent.control(null, {"run": refuse, "bark": refuse})
	agent.set_key("Ball.Seen", true)
	steps(1)
	same(asked[0].status, TfaaiRequest.Status.FAILED)


func test_a_cancelled_handler_ends_once() -> void:
	var pair := running_dog()
	var cancels := []
	pair[0].requests[0].cancelled.connect(func() -> void: cancels.append(1))
	pair[1].sees_ball = false
	steps(4)
	same([pair[1].told.count("stop after 0"), pair[1].told.count("exit"), cancels], [1, 1, [1]])


func test_a_death_ends_the_handler_at_once_and_a_respawn_starts_afresh() -> void:
	var pair := running_dog()
	pair[0].alive = false
	same(pair[1].told, ["enter", "run", "stop after 0", "exit"])
	steps(1)
	pair[0].alive = true
	steps(1)
	same(pair[1].told.slice(4), ["enter", "run"])


func test_a_restore_keeps_a_handler_whose_request_is_still_open() -> void:
	var dog: Dog = running_dog()[1]
	var saved := world.snapshot()
	steps(1)
	world.restore(saved)
	steps(2)
	same(dog.told, ["enter", "run", "stop after 3"])
	steps(1)
	world.restore(saved)
	steps(1)
	same(dog.told.slice(3), ["bark", "run"])


func test_a_restore_from_before_the_spawn_removes_the_agent() -> void:
	var saved := world.snapshot()
	var pair := running_dog()
	pair[0].removed.connect(func() -> void: pair[1].told.append("removed"))
	world.restore(saved)
	same(pair[1].told, ["enter", "run", "stop after 0", "exit", "removed"])
	await process_frame
	await process_frame
	same(is_instance_valid(pair[0]), false)


func test_a_reload_restarts_an_edited_tree_and_says_so() -> void:
	var pair := running_dog()
	var edit: TfaaiBrain = load("res://quick_dog.tfb")
	same(world.reload(edit), OK)
	steps(1)
	same([pair[0].brain, pair[0].requests[0].params.speed], [edit, 5])
	same(pair[1].told, ["enter", "run", "stop after 0", "run"])
	same(world.losses[0].message in errors.warnings[0], true)


func test_a_reload_that_a_controller_cannot_serve_is_refused() -> void:
	var agent: TfaaiAgent = running_dog()[0]
	same(world.reload(load("res://howling_dog.tfb")), ERR_INVALID_PARAMETER)
	failed_with("Nothing handles the verb 'howl'")
	same(agent.brain, brain)


func test_a_squad_goes_on_after_a_refused_edit_and_takes_the_next() -> void:
	var edited := TfaaiBrain.from_bytes(brain.bytes)
	var squad := world.add_squad(edited)
	var dog := Dog.new()
	root.add_child(dog)
	squad.add_agent().control(dog)
	edited.bytes = FileAccess.get_file_as_bytes("res://howling_dog.tfb")
	failed_with("Nothing handles the verb 'howl'")
	same(squad.add_agent().brain.verbs, brain.verbs)
	edited.bytes = FileAccess.get_file_as_bytes("res://quick_dog.tfb")
	steps(1)
	same([squad.brain, squad.agents[0].requests[0].params.speed], [edited, 5])


func test_a_controller_that_lacks_a_handler_is_refused() -> void:
	var agent := world.add_agent(brain)
	same(agent.control(root, {"barks": print}), ERR_INVALID_PARAMETER)
	same("Did you mean 'bark'?" in world.last_error, true)
	failed_with("Add func run(request).")


func test_detaching_ends_handlers_and_leaves_their_requests_for_the_next() -> void:
	var pair := running_dog()
	pair[0].detach()
	same(pair[0].requests[0].verb, "run")
	pair[0].control(pair[1])
	steps(1)
	same(pair[1].told, ["enter", "run", "stop after 0", "run"])


func test_a_callback_cannot_step_and_its_removal_waits_for_the_others() -> void:
	var first := world.add_agent(brain)
	var second := world.add_agent(brain)
	var saved := world.snapshot()
	var told := []
	first.state_entered.connect(
		func(_path: String) -> void:
			told.append([world.step(1), world.restore(saved), world.reload(brain)])
			second.remove()
	)
	second.state_entered.connect(func(path: String) -> void: told.append(path))
	steps(1)
	failed_with("from a callback", 3)
	same([told, second.exists()], [[[ERR_BUSY, ERR_BUSY, ERR_BUSY], "rest"], false])


func test_a_callback_may_free_another_agent_and_close_the_world() -> void:
	var first := world.add_agent(brain)
	var second := world.add_agent(brain)
	first.state_entered.connect(
		func(_path: String) -> void:
			second.free()
			world.close()
	)
	steps(1)
	same(first.exists(), false)


func test_a_handler_ends_as_its_node_leaves_the_tree_and_starts_again_if_that_lives() -> void:
	var pair := running_dog()
	var told: Array = pair[1].told
	pair[1].reparent(world)
	steps(2)
	pair[1].free()
	steps(1)
	same(told, ["enter", "run", "stop after 0", "run", "stop after 1"])
	same(pair[0].requests[0].verb, "run")


func test_a_handler_that_outlives_its_agent_and_world_ends() -> void:
	var dog: Dog = running_dog()[1]
	world.free()
	await process_frame
	await process_frame
	same(dog.told, ["enter", "run", "stop after 0"])
