extends Node2D
## Draws the paving and the gate.

const SLAB = 2 * Yard.METRE


func _draw() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for x in range(0, Yard.SIZE.x, SLAB):
		for y in range(0, Yard.SIZE.y, SLAB):
			var shade := Color("171c28").lerp(Color("1c2231"), random.randf())
			draw_rect(Rect2(x, y, SLAB, SLAB).grow(-0.5), shade)
	var gate: Vector2 = $"../Gate".position
	for ring in 8:
		draw_circle(gate, 12 + 4 * ring, Color(0.45, 1, 0.75, 0.06), true, -1, true)
	draw_circle(gate, 24, Color("7dffc4"), false, 1.5, true)
	draw_string(ThemeDB.fallback_font, gate + Vector2(-14, 5), "EXIT", 0, -1, 13, Color("d5ffeb"))
