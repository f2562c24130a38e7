// description = "Lays the four quarters of a grey picture in the four channels of one, or back."
// kind = "filter"
//
// [params.rows]
// type = "int"
// default = 1
// min = 1
// max = 100000
// help = "How high a quarter is."
//
// [params.overlap]
// type = "int"
// default = 0
// min = 0
// max = 100000
// help = "The rows of its neighbours that it has above and below."
//
// [params.back]
// type = "bool"
// default = false
// help = "Unfold instead."

float greyAt(ivec2 at) {
    return texelFetch(ss_source, clamp(at, ivec2(0), textureSize(ss_source, 0) - 1), 0).r;
}

vec4 apply(vec2 p) {
    if (back) {
        vec2 at = gl_FragCoord.xy + ss_inputShift;
        float quarter = floor(at.y / float(rows));
        vec4 four = texelFetch(ss_source, ivec2(at.x, at.y - quarter * float(rows) + float(overlap)), 0);
        return vec4(dot(four, vec4(equal(vec4(quarter), vec4(0.0, 1.0, 2.0, 3.0)))));
    }
    ivec2 at = ivec2(gl_FragCoord.xy) - ivec2(0, overlap), down = ivec2(0, rows);
    return vec4(greyAt(at), greyAt(at + down), greyAt(at + 2 * down), greyAt(at + 3 * down));
}
