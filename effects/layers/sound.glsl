// title = "Sound"
// description = "Music or a recording. Pictures above it never fade it."
// kind = "generator"
//
// [params.file]
// type = "sound"
// help = "The sound file, or a clip whose sound is wanted."
//
// [params.volume]
// type = "float"
// default = 1
// min = 0
// max = 2
// help = "How loud it is."
//
// [params.fade_in]
// type = "float"
// default = 0
// min = 0
// max = 600
// slider = [0, 5]
// unit = "seconds"
// help = "How long it takes to rise from silence at the layer's start."
//
// [params.fade_out]
// type = "float"
// default = 0
// min = 0
// max = 600
// slider = [0, 5]
// unit = "seconds"
// help = "How long it takes to fall to silence at the layer's end."
//
// [params.clip_start]
// type = "float"
// default = 0
// min = -36000
// max = 36000
// unit = "seconds"
// label = "Start at"
// help = "The time in the file at which the layer starts."
//
// [params.clip_speed]
// type = "float"
// default = 1
// min = 0
// max = 100
// slider = [0, 4]
// label = "Speed"
// help = "How fast it plays, at the same pitch. Keyframes make a speed ramp."
//
// [params.clip_reverse]
// type = "bool"
// default = false
// label = "Reverse"
// help = "Play the same part of it backwards."
