// What a Shadertoy shader is given, for the editor's help.

uniform vec3 iResolution;  // The frame's width and height in pixels, then 1.
uniform float iTime;  // Seconds since the layer began.
uniform float iTimeDelta;  // The length of one frame, in seconds.
uniform int iFrame;  // The number of this frame, from 0.
uniform float iFrameRate;  // Frames a second.
uniform vec4 iMouse;  // The Mouse parameter in pixels, twice over.
uniform vec4 iDate;  // Year, month, day and seconds. The date is fixed.
uniform sampler2D iChannel0;  // The first channel's picture.
uniform sampler2D iChannel1;  // The second channel's picture.
uniform sampler2D iChannel2;  // The third channel's picture.
uniform sampler2D iChannel3;  // The fourth channel's picture.
uniform vec3 iChannelResolution[4];  // Each channel's size in pixels.
uniform float iChannelTime[4];  // Each channel's time in seconds.
