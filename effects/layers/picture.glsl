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
// help = "Where in the clip the part that is played begins."
//
// [params.clip_speed]
// type = "float"
// default = 1
// min = 0
// max = 100
// slider = [0, 4]
// label = "Speed"
// group = "Clip"
// help = "How fast it plays. 0 freezes it, and keyframes make a speed ramp."
//
// [params.clip_reverse]
// type = "bool"
// default = false
// label = "Reverse"
// group = "Clip"
// help = "Play the same part of it backwards."
//
// [params.volume]
// type = "float"
// default = 1
// min = 0
// max = 2
// group = "Clip"
// help = "How loud the clip's sound is."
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
