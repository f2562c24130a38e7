// title = "Layer"
// description = "Where a layer lies, and how it meets what is below."
// kind = "generator"
//
// [params.position]
// type = "point"
// default = [0.5, 0.5]
// help = "Where the anchor lies."
//
// [params.anchor]
// type = "point"
// default = [0.5, 0.5]
// help = "The point of the layer that it scales and turns about."
//
// [params.scale]
// type = "scale"
// default = [1, 1]
// min = 0
// max = 20
// help = "The size of the layer, across and down."
//
// [params.rotation]
// type = "angle"
// default = 0
// help = "How far the layer is turned, clockwise."
//
// [params.flip_x]
// type = "bool"
// default = false
// label = "Flip across"
// help = "Mirror it from left to right."
//
// [params.flip_y]
// type = "bool"
// default = false
// label = "Flip down"
// help = "Mirror it from top to bottom."
//
// [params.opacity]
// type = "float"
// default = 1
// min = 0
// max = 1
// unit = "percent"
// help = "How much of the layer shows."
//
// [params.blend]
// type = "choice"
// choices = ["normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "difference"]
// default = "normal"
// help = "How the layer's colour meets what is below."
//
// [params.motion_blur]
// type = "float"
// default = 0
// min = 0
// max = 720
// unit = "degrees"
// slider = [0, 360]
// help = "The shutter angle over which its motion smears. 180 is usual, and 0 is off."
//
// [params.measure]
// type = "choice"
// choices = ["frame", "content"]
// default = "frame"
// label = "Modifiers fit"
// help = "What modifiers measure lengths and points against: the frame, or all the content where that is larger."
//
// [params.crop_left]
// type = "float"
// default = 0
// min = 0
// max = 1
// unit = "percent"
// group = "Crop"
// label = "Left"
// help = "The share to cut from this side of a picture or text, or else of the frame."
//
// [params.crop_top]
// type = "float"
// default = 0
// min = 0
// max = 1
// unit = "percent"
// group = "Crop"
// label = "Top"
// help = "The share to cut from this side of a picture or text, or else of the frame."
//
// [params.crop_right]
// type = "float"
// default = 0
// min = 0
// max = 1
// unit = "percent"
// group = "Crop"
// label = "Right"
// help = "The share to cut from this side of a picture or text, or else of the frame."
//
// [params.crop_bottom]
// type = "float"
// default = 0
// min = 0
// max = 1
// unit = "percent"
// group = "Crop"
// label = "Bottom"
// help = "The share to cut from this side of a picture or text, or else of the frame."
//
// [params.pin]
// type = "choice"
// choices = ["auto", "top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right", "none"]
// default = "auto"
// group = "Other shapes"
// help = "The side or corner that it keeps its distance from when the frame changes shape. Auto takes those that it is near."
//
// [params.fit_width]
// type = "bool"
// default = true
// group = "Other shapes"
// label = "Shrink to fit"
// help = "Whether it shrinks in a frame that is too narrow or too low for it."
