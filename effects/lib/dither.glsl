// description = "The switch for an effect that has slow gradients."
//
// [params.dither]
// type = "bool"
// default = true
// help = "Hide the bands of slow gradients with noise of under half a level."
