// description = "Where a layer lies in the frame."
//
// [params.position]
// type = "point"
// default = [0.5, 0.5]
// help = "Where the middle of the layer lies."
//
// [params.scale]
// type = "float"
// default = 1
// min = 0
// max = 20
// help = "The size of the layer."
//
// [params.rotation]
// type = "angle"
// default = 0
// help = "How far the layer is turned, clockwise."
