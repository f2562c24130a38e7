{{constants}}

float elapsed;
{{animation}}

{{helper}}
{{code}}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    elapsed = {{clock}};
    {{steps}}
    fragColor = shade(vec2(fragCoord.x, iResolution.y - fragCoord.y), iResolution.xy);
}
