// title = "Picture"
// description = "A picture from a file."
// kind = "generator"
//
// [params.file]
// type = "image"
// help = "The picture."
//
// [params.fit]
// type = "choice"
// choices = ["cover", "contain", "stretch"]
// default = "cover"
// help = "What to do when its shape differs from the frame's."

vec4 generate(vec2 p) { return file(); }
