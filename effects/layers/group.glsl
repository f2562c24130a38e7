// title = "Group"
// description = "Layers that move, fade and take effects as one."
// kind = "shape"
// uses = ["combining"]
// reach = {}
//
// # A group that combines its shapes is a shape itself. studio/library/combining.py writes its field.
//
// [params.combine]
// type = "choice"
// choices = ["none", "unite", "subtract", "intersect"]
// default = "none"
// help = "Make one shape of the shapes in it. To subtract, the lowest is cut by the rest."
//
// [params.melt]
// type = "float"
// default = 0
// min = 0
// max = 1
// slider = [0, 0.3]
// unit = "height"
// help = "The shapes flow together across a gap this wide. Above 0 it unites them by itself."
//
// [params]
// center.fixed = true
// rotation.fixed = true
// fill.fixed = true
// background.fixed = true
// view.when = { combine = ["unite", "subtract", "intersect"] }
// softness.when = { combine = ["unite", "subtract", "intersect"] }
// antialias.when = { combine = ["unite", "subtract", "intersect"] }
// dither.when = { combine = ["unite", "subtract", "intersect"] }
// border_width.when = { combine = ["unite", "subtract", "intersect"] }
// border2_width.when = { combine = ["unite", "subtract", "intersect"] }
// shadow.when = { combine = ["unite", "subtract", "intersect"] }
// glow.when = { combine = ["unite", "subtract", "intersect"] }
