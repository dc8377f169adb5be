# Spanish, Portuguese, French, German, Italian, Dutch and Indonesian words, and common misspellings, under the English
# word that they count as. Write them without accents, and leave out any that an English spec could mean otherwise.

# In the plain form. A tool id gets the English verb.
verbs:
  get: obtener obter obtenir recuperer consultar consulter afficher mostrar exibir visualizar abrufen anzeigen ottieni
    ottenere ophalen ambil lihat obtiene obtem devuelve retorna renvoie retourne
  list: listar auflisten elencare
  search: buscar pesquisar procurar filtrar rechercher chercher suchen cercare zoeken cari
  check: comprobar prufen pruefen cek
  validate: validar valider validieren validare
  calculate: calcular calculer berechnen calcolare hitung
  download: descargar baixar telecharger herunterladen scaricare unduh
  export: exportar exportieren esportare
  run: ejecutar executar ausfuhren ausfuehren eseguire uitvoeren
  create: crear criar creer erstellen anlegen creare aanmaken buat cadastrar crea cria craete creat
  add: agregar anadir adicionar incluir ajouter hinzufugen hinzufuegen aggiungere toevoegen tambah insertar inserir
  register: registrarse inscrire registrieren registrare registreren regist resgister
  upload: subir hochladen caricare unggah
  import: importar importieren importare
  reserve: reservar reserver reservieren prenotare
  generate: generar gerar generer generieren generare
  update: actualizar actualiza atualizar atualiza modificar alterar editar cambiar changer aktualisieren bearbeiten andern aendern
    aggiornare modificare bijwerken wijzigen ubah perbarui udpate upate updata
  save: guardar salvar enregistrer sauvegarder speichern salvare opslaan simpan
  activate: activar ativar habilitar activer aktivieren attivare
  deactivate: desactivar desativar inativar deshabilitar desactiver deaktivieren disattivare desactivate inactivate
  block: bloquear bloquer sperren bloccare
  approve: aprobar aprovar approuver genehmigen approvare goedkeuren setujui
  reject: rechazar rejeitar recusar rejeter ablehnen rifiutare afwijzen tolak
  accept: aceptar aceitar akzeptieren accettare
  confirm: confirmar confirmer bestatigen bestaetigen confermare bevestigen konfirmasi
  assign: asignar atribuir affecter attribuer zuweisen assegnare
  verify: verificar verifier verfiy verifikasi
  transfer: transferir transferer
  logout: deconnexion abmelden uitloggen
  cancel: cancelar anular annuler stornieren annullare annuleren batal batalkan cancle
  reset: restablecer redefinir resetar reinitialiser zurucksetzen zuruecksetzen
  send: enviar reenviar envoyer senden versenden inviare versturen verzenden kirim
  publish: publicar publier veroffentlichen veroeffentlichen pubblicare publiceren
  notify: notificar benachrichtigen
  invite: invitar convidar einladen
  login: autenticar logar authentifier einloggen inloggen
  delete: eliminar borrar excluir deletar apagar supprimer effacer loschen loeschen entfernen eliminare elimina
    exclui supprime cancellare verwijderen hapus delet delte detele destory
  remove: quitar retirar rimuovere
  clear: limpiar vaciar limpar vider leeren
  pay: pagar cobrar abonar bezahlen pagare betalen bayar
  refund: reembolsar estornar rembourser erstatten rimborsare

# In the singular, and in any plural that doesn't just add an s. They bear on risk, and stay as they are in a tool id.
nouns:
  user: usuario utilisateur benutzer nutzer utente utenti gebruiker pengguna
  account: cuenta conta compte konto konten akun
  employee: empleado funcionario mitarbeiter dipendente medewerker karyawan pegawai
  admin: administrador administradore administrateur amministratore beheerder
  member: miembro membro membre mitglied mitglieder anggota
  team: equipo equipe
  group: grupo groupe gruppe gruppo groep grup
  role: rol papel papeis rolle rollen ruolo ruoli peran
  permission: permiso permissao permissoe berechtigung berechtigungen permesso permessi rechte rechten hakakses permision
    permisson premission
  password: contrasena contrasenia senha passe passwort kennwort wachtwoord sandi pasword passowrd
  payment: pago pagamento pagamenti paiement zahlung zahlungen betaling betalingen pembayaran cobro cobranca abono
    versement paymant
  refund: reembolso estorno remboursement erstattung rimborso
  transfer: transferencia transfert virement uberweisung ueberweisung bonifico
  transaction: transaccion transaccione transacao transacoe transaktion transaksi
  withdrawal: retiro saque retrait auszahlung penarikan withdrawl
  balance: saldo solde guthaben
  amount: valor monto importe montante montant betrag importo bedrag
  message: mensaje mensagem mensagen nachricht nachrichten messaggio bericht pesan
  email: correo courriel
  notification: notificacion notificacione notificacao notificacoe benachrichtigung notifica notifikasi
  invitation: invitacion convite einladung uitnodiging undangan
  comment: comentario commentaire kommentar commento komentar
  order: pedido commande bestellung ordine bestelling pesanan
  contract: contrato contrat vertrag contratto
  all: todos todas tous toutes alle tutti semua
