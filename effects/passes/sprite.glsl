// kind = "generator"
// uses = ["slit"]
//
// [params.plain]
// type = "bool"
// default = true
//
// [params.tint]
// type = "color"
// default = "#ffffff"
//
// [params.sharp_place]
// type = "vector"
// default = [1, 1, 0, 0]
//
// [params.sharp_cell]
// type = "vector"
// default = [0, 0, 1, 1]
//
// [params.sharpness]
// type = "float"
// default = 0
// min = 0
// max = 1

// A cell of the picture `sheet`, in which p runs from 0 to 1. A plain sheet holds only coverage.
// To be blurred by any amount, it is mixed with the same cell of a sharper sheet.
vec4 generate(vec2 p) {
    vec4 read = textureLod(ss_sheet, p, 0.0);
#ifdef HAS_sharp
    vec2 there = clamp(p * sharp_place.xy + sharp_place.zw, sharp_cell.xy, sharp_cell.zw);
    read = mix(read, textureLod(ss_sharp, there, 0.0), sharpness);
#endif
    return (plain ? tint * read.r : tint.a * read) * ss_inSlit(p);
}
