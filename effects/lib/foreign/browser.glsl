// description = "What a shader from a browser expects: sRGB values, and the origin at the bottom."

#define SS_ES 1
#define ss_pow(x, y) pow(abs(x), y)

#ifdef SS_BUFFER
// A pass that other passes read is drawn as a browser draws it, with its bottom row first.
#define ss_dFdy dFdy
#else
#define ss_dFdy(x) (-dFdy(x))
#endif

#ifdef SS_STUDIO
// Written out, since desktop GLSL leaves reversed edges undefined.
float ss_hermite(float t) { t = clamp(t, 0.0, 1.0); return t * t * (3.0 - 2.0 * t); }
vec2 ss_hermite(vec2 t) { t = clamp(t, 0.0, 1.0); return t * t * (3.0 - 2.0 * t); }
vec3 ss_hermite(vec3 t) { t = clamp(t, 0.0, 1.0); return t * t * (3.0 - 2.0 * t); }
vec4 ss_hermite(vec4 t) { t = clamp(t, 0.0, 1.0); return t * t * (3.0 - 2.0 * t); }
float ss_smoothstep(float a, float b, float x) { return ss_hermite((x - a) / (b - a)); }
vec2 ss_smoothstep(vec2 a, vec2 b, vec2 x) { return ss_hermite((x - a) / (b - a)); }
vec3 ss_smoothstep(vec3 a, vec3 b, vec3 x) { return ss_hermite((x - a) / (b - a)); }
vec4 ss_smoothstep(vec4 a, vec4 b, vec4 x) { return ss_hermite((x - a) / (b - a)); }
vec2 ss_smoothstep(float a, float b, vec2 x) { return ss_hermite((x - a) / (b - a)); }
vec3 ss_smoothstep(float a, float b, vec3 x) { return ss_hermite((x - a) / (b - a)); }
vec4 ss_smoothstep(float a, float b, vec4 x) { return ss_hermite((x - a) / (b - a)); }
#else
#define ss_smoothstep smoothstep
#endif

#ifdef SS_BUFFER
vec4 ss_fragCoord = ss_frameCoord();
#else
vec4 ss_fragCoord = vec4(ss_frameCoord().x, resolution.y - ss_frameCoord().y, 0.5, 1.0);
#endif
float ss_fragDepth = 0.5;
vec4 ss_fragColor = vec4(0.0);
vec2 ss_uv = ss_fragCoord.xy / resolution;
vec2 ss_surface = (ss_uv - 0.5) * frame;
float ss_ratio = frame.x;

vec3 ss_iResolution = vec3(resolution, 1.0);
vec4 ss_resolutionAndFit = vec4(resolution, 1.0, 1.0);
float ss_iFrameRate = ss_fps;
float ss_iTimeDelta = 1.0 / ss_fps;
#ifdef SS_FEEDBACK
int ss_iFrame = frame_index;
#else
int ss_iFrame = int(time * ss_fps + 0.5);
#endif
vec4 ss_iDate = vec4(2000.0, 0.0, 1.0, time);  // fixed, so that a frame is always the same
#ifdef SS_CHANNEL_SIZES
vec3 ss_iChannelResolution[4] = vec3[4](SS_CHANNEL_SIZES);
#endif
float ss_iChannelTime[4] = float[4](time, time, time, time);
#ifdef HAS_mouse
vec2 ss_iMouseShare = vec2(mouse.x, -mouse.y) / frame + 0.5;
#ifdef HAS_mouse_down
// The third is positive while the button is held, and the fourth only as it goes down.
vec4 ss_iMouse = (ss_iMouseShare * resolution).xyxy * vec4(1.0, 1.0, mouse_down ? 1.0 : -1.0, -1.0);
#else
vec4 ss_iMouse = (ss_iMouseShare * resolution).xyxy;
#endif
#endif

#ifdef SS_STUDIO
// A browser's canvas holds sRGB values times alpha.
vec4 ss_forBrowser(vec4 c) { return vec4(toSrgb(straight(c)) * c.a, c.a); }

vec4 ss_fromBrowser(vec4 c, float leastAlpha) {
    ss_watch(c);
    c = clamp(mix(c, vec4(0.0), isnan(c)), 0.0, 1.0);
    c.a = max(c.a, leastAlpha);
    return vec4(toLinear(min(straight(c), 1.0)) * c.a, c.a);
}
#else
#define ss_forBrowser(c) c  // exported code stays in sRGB values throughout

vec4 ss_fromBrowser(vec4 c, float leastAlpha) {
    float alpha = clamp(c.a, leastAlpha, 1.0);
    return vec4(clamp(c.rgb, 0.0, alpha), alpha);
}
#endif

#if defined(SS_STUDIO) && !defined(SS_GL_TRANSITION)
// Each channel is a texture just as a browser has it.
#define ss_texture texture
#define ss_textureLod textureLod
#define ss_textureGrad textureGrad
#define ss_texelFetch texelFetch
#define ss_texture2DProj textureProj

// Functions, since WebGL 1 may have a variable that is called texture.
vec4 ss_texture2D(sampler2D picture, vec2 uv) { return texture(picture, uv); }
#ifndef SS_VERTEX
vec4 ss_texture2D(sampler2D picture, vec2 uv, float bias) { return texture(picture, uv, bias); }
#endif
#else
#define ss_textureLod ss_texture
#define ss_textureGrad ss_texture
#define ss_texture2D ss_texture

vec4 ss_texture(sampler2D picture, vec2 uv) {
#ifdef SS_REPEATS
    uv = fract(uv);  // its channels repeat
#endif
    return ss_forBrowser(textureLod(picture, ss_inPicture(vec2(uv.x, 1.0 - uv.y)), 0.0));
}

vec4 ss_texture(sampler2D picture, vec2 uv, float level) { return ss_texture(picture, uv); }
vec4 ss_texture(sampler2D picture, vec2 uv, vec2 dx, vec2 dy) { return ss_texture(picture, uv); }

vec4 ss_texelFetch(sampler2D picture, ivec2 at, int level) {
    return ss_texture(picture, (vec2(at) + 0.5) / vec2(textureSize(picture, 0)));
}

vec4 ss_texture2DProj(sampler2D picture, vec3 at) { return ss_texture(picture, at.xy / at.z); }
vec4 ss_texture2DProj(sampler2D picture, vec4 at) { return ss_texture(picture, at.xy / at.w); }
#endif

#ifdef SS_OVERLOADS
SS_OVERLOADS
#endif

#ifdef SS_GL_TRANSITION
vec4 ss_getFromColor(vec2 uv) { return ss_forBrowser(from(vec2(uv.x - 0.5, 0.5 - uv.y) * frame)); }
vec4 ss_getToColor(vec2 uv) { return ss_forBrowser(to(vec2(uv.x - 0.5, 0.5 - uv.y) * frame)); }
#endif
