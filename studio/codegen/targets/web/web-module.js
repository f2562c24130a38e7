{{about}}
//
//     const effect = new {{type}}(canvas{{example}});
//     await effect.play();
//
//     <{{tag}}{{example_attributes}}>
{{example_children}}
//     </{{tag}}>
//
// It needs WebGL 2 and nothing else. The .d.ts file beside it describes every member.

{{code}}

export { {{type}}, {{type}}Element };
export default {{type}};
