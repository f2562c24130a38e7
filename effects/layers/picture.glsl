// title = "Media"
// description = "A picture or a clip from a file."
// kind = "generator"
//
// [params.file]
// type = "image"
// help = "The picture, clip or numbered sequence."
//
// [params.fit]
// type = "choice"
// choices = ["cover", "contain", "stretch"]
// default = "cover"
// help = "What to do when its shape differs from the frame's."
//
// [params.clip_start]
// type = "float"
// default = 0
// min = -36000
// max = 36000
// unit = "seconds"
// label = "Start at"
// group = "Clip"
// help = "The time in the clip at which the layer starts."
//
// [params.volume]
// type = "float"
// default = 1
// min = 0
// max = 2
// group = "Clip"
// help = "How loud it is in an exported video."
//
// [params.sequence_fps]
// type = "float"
// default = 0
// min = 0
// max = 480
// unit = "fps"
// label = "Sequence rate"
// group = "Clip"
// help = "The rate of a numbered sequence. 0 is the project's."
