// description = "Enlarges by repeating pixels."
// kind = "filter"
//
// [params.factor]
// type = "int"
// default = 2
// min = 1
// max = 4
// help = "How many times each pixel is repeated along a side."

vec4 apply(vec2 p) { return texelFetch(ss_source, ivec2(gl_FragCoord.xy + ss_inputShift) / factor, 0); }
