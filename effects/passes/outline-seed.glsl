// description = "Where alpha crosses one half near this pixel, and the normal there."
// kind = "filter"

float alphaAt(int x, int y) {
    ivec2 at = ivec2(gl_FragCoord.xy) + ivec2(x, y);
    bool within = at == clamp(at, ivec2(0), ivec2(resolution) - 1);
    return within ? texelFetch(ss_source, at, 0).a : 0.0;
}

vec4 apply(vec2 p) {
    float here = alphaAt(0, 0);
    vec4 sides = vec4(alphaAt(-1, 0), alphaAt(1, 0), alphaAt(0, -1), alphaAt(0, 1));
    vec4 corners = vec4(alphaAt(-1, -1), alphaAt(1, -1), alphaAt(-1, 1), alphaAt(1, 1));
    // Of the two pixels either side of the outline, the nearer one speaks for it.
    vec4 past = (0.5 - sides) * (here >= 0.5 ? 1.0 : -1.0);
    float farthest = max(max(past.x, past.y), max(past.z, past.w));
    if (farthest <= 0.0 || farthest < abs(here - 0.5) - 1e-3) return vec4(-1e5, -1e5, 1.0, 0.0);
    vec2 inward = sqrt(2.0) * (sides.yw - sides.xz)
        + vec2(dot(corners, vec4(-1, 1, -1, 1)), dot(corners, vec4(-1, -1, 1, 1)));
    float contrast = clamp(length(inward) / (2.0 + sqrt(2.0)), 0.05, 1.0);
    inward = normalize(inward + vec2(1e-6, 0.0));
    float depth = (0.5 - here) * max(abs(inward.x), abs(inward.y)) / contrast;
    return vec4(gl_FragCoord.xy + inward * clamp(depth, -0.7, 0.7), inward);
}
