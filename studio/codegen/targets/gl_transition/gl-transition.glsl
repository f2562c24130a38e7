// Author: {{author}}
// License: {{licence}}
//
{{about}}
//
// Play it for {{duration}} s with a linear progress: the easing and the keyframes are inside.

{{uniforms}}
// In pixels, for anti-aliasing. At 0 it is worked out from the viewport.
uniform float frameHeight; // = 0.0

float elapsed;
{{animation}}

vec4 premultiplied(vec4 c) { return vec4(c.rgb * c.a, c.a); }

{{code}}

vec4 transition(vec2 uv) {
    elapsed = clamp(progress, 0.0, 1.0) * {{duration}};
    {{steps}}
    float rows = frameHeight > 0.0 ? frameHeight : floor(gl_FragCoord.x / uv.x / ratio + 0.5);
    vec2 size = vec2(rows * ratio, rows);
    vec4 color = shade(vec2(uv.x, 1.0 - uv.y) * size, size);
    return vec4(color.rgb / max(color.a, 1e-6), color.a);
}
