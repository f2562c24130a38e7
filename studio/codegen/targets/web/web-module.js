{{about}}
//
//     const effect = new {{type}}(canvas{{example}});
//     await effect.play();
//
//     <{{tag}}{{example_element}}</{{tag}}>
//
// It needs WebGL 2 and nothing else. The .d.ts file beside it describes every member.

{{code}}

export { {{type}}, {{type}}Element };
export default {{type}};
