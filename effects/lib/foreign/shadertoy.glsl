// description = "A shader in the form of Shadertoy."

vec4 generate(vec2 p) {
    ss_entry(ss_fragColor, ss_fragCoord.xy);
    return ss_fromBrowser(vec4(ss_fragColor.rgb, 1.0), 1.0);
}

vec4 apply(vec2 p) { return generate(p); }
