// title = "Group"
// description = "Layers that move, fade and take effects as one."
// kind = "generator"
