// description = "Hides what lies outside a straight band."
//
// [params.masked]
// type = "bool"
// default = false
// help = "Whether there is a band."
//
// [params.slit]
// type = "vector"
// default = [0, 0, 0]
// help = "The plane that runs from -1 to 1 across the band, as its two slopes and its height."

float ss_inSlit(vec2 p) {
    float across = dot(slit, vec3(p, 1.0));
    return masked ? shaped(SQUARE, across, 2.0, slopeOf(across)) : 1.0;
}
