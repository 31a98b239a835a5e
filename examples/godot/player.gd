class_name Player
extends CharacterBody2D

const SPEED = 4.5 * Yard.METRE

var health := 100
## The way that a ScriptedPlayer steers, or null for the keyboard.
var steering: Variant


func _physics_process(_delta: float) -> void:
	var keys := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	velocity = (keys if steering == null else steering) * SPEED
	if velocity:
		rotation = lerp_angle(rotation, velocity.angle(), 0.3)
	move_and_slide()
	position = position.clamp(Vector2.ZERO, Yard.SIZE)
