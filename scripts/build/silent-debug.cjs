// Stands in for `debug`, which stdlib traces with and which would bring in Node's own modules.
module.exports = () => () => {};
