// Shows how far an upload has got, and refuses one that is too large before it starts.

const form = document.getElementById("upload");
const [bar, button, problem] = ["progress", "button", ".notice"].map((part) => form.querySelector(part));

function show({ busy = false, message = "" }) {
  bar.hidden = !busy;
  button.disabled = busy;
  button.textContent = busy ? "Uploading…" : "Import";
  problem.hidden = !message;
  problem.textContent = message;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const files = [...form.elements.files.files];
  if (files.length > form.dataset.mostFiles) {
    return show({ message: `That is more than ${form.dataset.mostFiles} files. Zip them, and import the archive.` });
  }
  if (files.reduce((total, file) => total + file.size, 0) > form.dataset.mostBytes) {
    return show({ message: "That is too large for one upload. Leave out the photos, or import it in parts." });
  }

  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
  request.onerror = () => show({ message: "The upload did not arrive. Check your connection and try again." });
  request.onload = () => {
    if (request.status === 200 && request.responseURL !== form.action) return location.assign(request.responseURL);
    const page = new DOMParser().parseFromString(request.responseText, "text/html");
    const said = page.querySelector(".notice[role=status], main > p")?.textContent;
    show({ message: said ?? `The server refused the upload (${request.status}).` });
  };
  request.open("POST", form.action);
  request.send(new FormData(form));
  show({ busy: true });
});

addEventListener("pageshow", () => show({}));
