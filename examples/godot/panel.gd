extends Node2D
## Shows what each guard is doing and why. It only reads their minds.

const TEXT = Color("e6eaf0")
const FAINT = Color("9aa5bb")
const CARD = Vector2(308, 88)
const HELP = "Reach the exit with the arrow keys. Walls and grass hide you. R starts again."

@onready var _yard: Yard = owner


func _ready() -> void:
	set_process(DisplayServer.get_name() != "headless")


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(0, 0, Yard.SIZE.x, 128), Figures.INK)
	_write(Vector2(20, 23), "Squad: " + _yard.squad.intent, 16, TEXT)
	_write(Vector2(338, 23), "Health", 14, FAINT)
	_draw_bar(Rect2(392, 14, 150, 8), _yard.player.health / 100.0, TEXT)
	_write(Vector2(656, 23), HELP, 14, FAINT)
	for place in _yard.guards.size():
		_draw_card(Vector2(9 + place * (CARD.x + 10), 33), _yard.guards[place])
	if _yard.outcome:
		draw_rect(Rect2(0, -390, Yard.SIZE.x, 100), Color(Figures.INK, 0.85))
		_write(Vector2(540, -324), _yard.outcome.capitalize(), 48, TEXT)


func _draw_card(at: Vector2, guard: Guard) -> void:
	var mind := guard.mind
	var colour := Figures.colour_of(guard)
	draw_rect(Rect2(at, CARD), Color("181d2a"))
	draw_rect(Rect2(at, Vector2(3, CARD.y)), colour)
	_write(at + Vector2(12, 21), guard.name, 16, TEXT)
	var doing := mind.tactic + (" as " + mind.role if mind.role else "")
	_write(at + Vector2(52, 21), doing, 16, colour)
	_write(at + Vector2(238, 14), "suspicion", 11, FAINT)
	_draw_bar(Rect2(at + Vector2(230, 19), Vector2(68, 5)), mind.get_key("Suspicion"), colour)
	var font := ThemeDB.fallback_font
	draw_multiline_string(font, at + Vector2(12, 43), _reason(guard), 0, CARD.x - 20, 13, 3, FAINT)


## The reason has a part for each level, and a card has room for one.
func _reason(guard: Guard) -> String:
	var parts := guard.mind.reason.split("; ")
	var state := Figures.state_of(guard)
	for part in parts:
		if part.begins_with(state + ":"):
			return part
	return parts[0]


func _draw_bar(rect: Rect2, share: float, colour: Color) -> void:
	draw_rect(rect, Color("2c3447"))
	draw_rect(Rect2(rect.position, rect.size * Vector2(clampf(share, 0, 1), 1)), colour)


func _write(at: Vector2, text: String, size: int, colour: Color) -> void:
	draw_string(ThemeDB.fallback_font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, colour)
