// title = "Repeater"
// description = "Copies of the layer in a row, a grid or a ring."
// kind = "generator"
//
// [params.layout]
// type = "choice"
// choices = ["row", "grid", "ring"]
// default = "row"
// help = "How the copies lie round the layer's own place."
//
// [params.count]
// type = "int"
// default = 5
// min = 1
// max = 5000
// slider = [1, 60]
// when = { layout = ["row", "ring"] }
// help = "How many there are."
//
// [params.columns]
// type = "int"
// default = 5
// min = 1
// max = 5000
// slider = [1, 40]
// when = { layout = ["grid"] }
// help = "How many there are across."
//
// [params.rows]
// type = "int"
// default = 3
// min = 1
// max = 5000
// slider = [1, 40]
// when = { layout = ["grid"] }
// help = "How many there are down."
//
// [params.spacing]
// type = "float"
// default = 0.2
// min = 0
// max = 20
// unit = "height"
// slider = [0, 1]
// when = { layout = ["row", "grid"] }
// help = "From one copy to the next."
//
// [params.row_spacing]
// type = "float"
// default = 0.2
// min = 0
// max = 20
// unit = "height"
// slider = [0, 1]
// when = { layout = ["grid"] }
// help = "From one row to the next."
//
// [params.radius]
// type = "float"
// default = 0.3
// min = 0
// max = 20
// unit = "height"
// slider = [0, 1]
// handle = "radius"
// when = { layout = ["ring"] }
// help = "From the middle of the ring to each copy."
//
// [params.arc]
// type = "float"
// default = 360
// min = -360
// max = 360
// unit = "degrees"
// slider = [0, 360]
// when = { layout = ["ring"] }
// help = "How much of the ring they share, clockwise from the top."
//
// [params.angle]
// type = "angle"
// default = 0
// help = "How far the whole row, grid or ring is turned, clockwise."
//
// [params.upright]
// type = "bool"
// default = false
// label = "Keep upright"
// help = "The copies do not turn with the angle, or to face out of the ring."
//
// [params.stagger]
// type = "float"
// default = 0
// min = 0
// max = 36000
// unit = "seconds"
// group = "Time"
// help = "How much later each copy plays the layer's animation than the one before it."
//
// [params.order]
// type = "choice"
// choices = ["forwards", "backwards", "from-middle", "to-middle", "random"]
// default = "forwards"
// group = "Time"
// when = { stagger = true }
// help = "Which goes first. In a grid, forwards runs from the top left corner to the bottom right."
//
// [params.last_scale]
// type = "float"
// default = 1
// min = 0
// max = 20
// unit = "percent"
// slider = [0, 3]
// group = "Last copy"
// label = "Scale"
// help = "The size of the last copy. Those before it go there by even steps."
//
// [params.last_turn]
// type = "angle"
// default = 0
// group = "Last copy"
// label = "Turn"
// help = "How far the last copy is turned. Those before it go there by even steps."
//
// [params.last_opacity]
// type = "float"
// default = 1
// min = 0
// max = 1
// unit = "percent"
// group = "Last copy"
// label = "Opacity"
// help = "How much of the last copy shows. Those before it go there by even steps."
