int ss_whole(float x) { return int(floor(x + 0.5)); }

float ss_toRadians(float angle) { return radians(mod(angle, 360.0)); }

vec2 ss_inFrame(vec2 point) { return (point - 0.5) * frame; }

// Inside the shader, colour is in linear light and premultiplied by alpha.
vec4 ss_linearColor(vec4 c) { return vec4(toLinear(c.rgb) * c.a, c.a); }

// From sRGB values times alpha to linear light times alpha.
vec4 ss_decoded(vec4 c) { return vec4(toLinear(straight(c)) * c.a, c.a); }

// From linear light times alpha to sRGB values times alpha.
vec4 ss_encoded(vec4 c) {
    return vec4(toSrgb(clamp(straight(c), 0.0, 1.0)), 1.0) * clamp(c.a, 0.0, 1.0);
}

// Encoded, with noise of under half a level to hide the bands of slow gradients.
vec4 ss_dithered(vec4 c) {
    float grain = fract(dot(ss_here, vec2(0.7548777, 0.5698403))) - 0.5;
    vec4 color = ss_encoded(c);
    return clamp(color + grain * (0.86 / 255.0) * color.a, 0.0, 1.0);
}

float ss_changeAcross(float x) { return slopeOf(x).x; }
vec2 ss_changeAcross(vec2 v) { return vec2(ss_changeAcross(v.x), ss_changeAcross(v.y)); }
vec3 ss_changeAcross(vec3 v) { return vec3(ss_changeAcross(v.x), ss_changeAcross(v.y), ss_changeAcross(v.z)); }
vec4 ss_changeAcross(vec4 v) { return vec4(ss_changeAcross(v.xy), ss_changeAcross(v.zw)); }
float ss_changeDown(float x) { return slopeOf(x).y; }
vec2 ss_changeDown(vec2 v) { return vec2(ss_changeDown(v.x), ss_changeDown(v.y)); }
vec3 ss_changeDown(vec3 v) { return vec3(ss_changeDown(v.x), ss_changeDown(v.y), ss_changeDown(v.z)); }
vec4 ss_changeDown(vec4 v) { return vec4(ss_changeDown(v.xy), ss_changeDown(v.zw)); }
float ss_changeAround(float x) { return dot(abs(slopeOf(x)), vec2(1.0)); }
vec2 ss_changeAround(vec2 v) { return vec2(ss_changeAround(v.x), ss_changeAround(v.y)); }
vec3 ss_changeAround(vec3 v) { return vec3(ss_changeAround(v.x), ss_changeAround(v.y), ss_changeAround(v.z)); }
vec4 ss_changeAround(vec4 v) { return vec4(ss_changeAround(v.xy), ss_changeAround(v.zw)); }
